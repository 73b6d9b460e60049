project:
    name: shop
    specs:
        - path: specs/stakeholder
          prefix: STK-REQ
          type: stakeholder
        - path: specs/system
          prefix: SYS-REQ
          type: system
          parent_spec: specs/stakeholder
        - path: specs/interface
          prefix: INT-REQ
          type: interface
          parent_spec: specs/system
