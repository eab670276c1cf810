apiVersion: 1
providers:
  - {name: stakehall, type: file, options: {path: /etc/grafana/dashboards}}
