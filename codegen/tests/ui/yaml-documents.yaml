records: {}
---
enums: {}
