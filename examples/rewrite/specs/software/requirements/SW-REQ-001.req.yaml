id: SW-REQ-001
status: approved
description: A parcel shall be priced by the greater of its weight and its volume.
