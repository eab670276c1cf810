apiVersion: 1
datasources:
  - {name: Prometheus, uid: stakehall, type: prometheus, access: proxy, url: "http://prometheus:9090", isDefault: true}
