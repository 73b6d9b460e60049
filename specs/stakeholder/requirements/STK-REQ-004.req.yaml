id: STK-REQ-004
status: approved
description: Teams that author in other tools need to audit their exports, week after week.
stakeholder:
    acceptance_criteria:
        - id: AC-1
          text: Every item and link of an export is written or accounted for.
