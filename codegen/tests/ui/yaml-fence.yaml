```yaml
records: {}
```
