global:
  scrape_interval: 10s
  evaluation_interval: 10s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: stakehall
    # Compose gives a service's name an address for each replica.
    dns_sd_configs:
      - names: [gateway, matchmaking, wallet, table, clock, history, bots]
        type: A
        port: 9100
        refresh_interval: 10s
    relabel_configs:
      - {source_labels: [__meta_dns_name], target_label: service}
