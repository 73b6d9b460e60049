id: SW-REQ-830
status: approved
description: A file's content id shall be taken from git's index only if the file is as git last saw it and git does not convert it.
component: readers
traces:
    satisfies:
        - SYS-REQ-012
