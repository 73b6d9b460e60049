id: SW-REQ-666
status: approved
description: >-
    Boundary discovery shall follow the includes of C and C++ and the imports of Java, Kotlin, C#
    and Rust to the component that holds what they name.
component: readers
traces:
    satisfies:
        - SYS-REQ-006
