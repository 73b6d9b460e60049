id: STK-REQ-005
status: approved
description: Readers of documents and retrieval answers need citations that support their claims.
stakeholder:
    acceptance_criteria:
        - id: AC-1
          text: A citation that still resolves but has slipped is reported.
