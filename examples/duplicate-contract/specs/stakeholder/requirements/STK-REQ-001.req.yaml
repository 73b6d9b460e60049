id: STK-REQ-001
status: approved
description: Customers can sign in and see their invoices.
stakeholder:
    acceptance_criteria:
        - id: AC-1
          text: A customer who signs in sees only their own invoices.
