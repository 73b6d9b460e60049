project:
    name: proofaudit
    specs:
        - path: specs/stakeholder
          prefix: STK-REQ
          type: stakeholder
        - path: specs/system
          prefix: SYS-REQ
          type: system
          parent_spec: specs/stakeholder
        - path: specs/software
          prefix: SW-REQ
          type: software
          parent_spec: specs/system
        - path: specs/interface
          prefix: INT-REQ
          type: interface
          parent_spec: specs/system
    components:
        cli: {paths: [proofaudit/cli]}
        exchange: {paths: [proofaudit/exchange]}
        reports: {paths: [proofaudit/reports]}
        edits: {paths: [proofaudit/edits]}
        engine: {paths: [proofaudit/engine]}
        checks: {paths: [proofaudit/checks]}
        api: {paths: [proofaudit/api]}
        project: {paths: [proofaudit/project]}
        graph: {paths: [proofaudit/graph]}
        citations: {paths: [proofaudit/citations]}
        readers: {paths: [proofaudit/readers]}
        model: {paths: [proofaudit/model]}
        chat-endpoint: {external: true, provides: [specs/interface/chat-endpoint.openapi.yaml]}
    lint:
        # Samples that hold markers of other projects.
        exclude: [tests/released/samples]
    checks:
        test_results:
            report_path: build/junit*.xml
        interface_staleness_clean:
            # A contract between layers is about what a function takes and gives.
            watch: signature
        interface_control_document:
            path: docs/interface-control-document.md
