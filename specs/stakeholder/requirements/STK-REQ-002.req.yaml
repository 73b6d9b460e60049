id: STK-REQ-002
status: approved
description: Reviewers need to act on a finding without risk to the rest of the project.
stakeholder:
    acceptance_criteria:
        - id: AC-1
          text: A command changes only what it says, in all files or none.
