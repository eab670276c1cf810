# docs/operating.md says what to do about each. They expect the job `stakehall`, and a `service` label.

groups:
  - name: stakehall
    rules:
      - alert: HallNotReady
        expr: max(stakehall_hall_ready) == 0 or absent(stakehall_hall_ready)
        for: 1m
        labels: {severity: page}
        annotations: {summary: No match can be played}

      - alert: StoreDamaged
        expr: max(stakehall_store_damaged) > 0
        labels: {severity: page}
        annotations: {summary: The store has lost or changed something}

      - alert: StoreFull
        expr: max(stakehall_store_full) > 0
        for: 1m
        labels: {severity: page}
        annotations: {summary: The store has no room}

      - alert: EscrowOverdue
        expr: sum(stakehall_overdue_escrows) > 0
        for: 1m
        labels: {severity: page}
        annotations: {summary: "{{ $value }} matches hold chips and cannot go on"}

      - alert: AppendsFailing
        expr: sum(rate(stakehall_append_failures_total[1m])) > 0
        for: 3m
        labels: {severity: page}
        annotations: {summary: The store is refusing writes or not answering}

      - alert: RequestsUnavailable
        expr: sum(rate(stakehall_refusals_total{code="unavailable"}[1m])) > 1
        for: 5m
        labels: {severity: page}
        annotations: {summary: Players keep being told to try again}

      - alert: ReplicaLost
        # A replica that has died may leave the list of targets altogether, so count against the last hour.
        expr: |
          (
            sum by (service) (stakehall_nats_connected)
            or 0 * max_over_time(service:stakehall_replicas:count[1h])
          ) < quantile_over_time(0.75, service:stakehall_replicas:count[1h])
        for: 5m
        labels: {severity: warn}
        annotations: {summary: "{{ $labels.service }} has fewer replicas connected than it had"}

      - alert: MovesSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(stakehall_call_seconds_bucket{call="Move"}[1m]))) > 0.25
        for: 5m
        labels: {severity: warn}
        annotations: {summary: One move in a hundred takes over 250 ms}

      - alert: TicksLate
        expr: histogram_quantile(0.99, sum by (le) (rate(stakehall_tick_lateness_seconds_bucket[1m]))) > 0.5
        for: 5m
        labels: {severity: warn}
        annotations: {summary: One deadline in a hundred is met over 500 ms late}

      - alert: ProjectionLagging
        expr: max by (service, stream) (stakehall_projection_lag_messages) > 1000
        for: 2m
        labels: {severity: warn}
        annotations: {summary: "{{ $labels.service }} is far behind {{ $labels.stream }}"}

      - alert: LeasesFlapping
        expr: sum(rate(stakehall_leases_lost_total[2m])) > 0
        for: 5m
        labels: {severity: warn}
        annotations: {summary: Work keeps moving between replicas}

      - alert: ErrorsLogged
        expr: sum by (service) (increase(stakehall_errors_total[10m])) > 0
        labels: {severity: warn}
        annotations: {summary: "{{ $labels.service }} has logged an error"}

      - record: service:stakehall_replicas:count
        expr: sum by (service) (stakehall_nats_connected)
