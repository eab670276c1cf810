# `promtool test rules`. Each case has a time at which its alert must be quiet, and one at which it must fire.

rule_files: [alerts.yml]

tests:
  - name: "HallNotReady: a hand-over is too short to count"
    interval: 1m
    input_series:
      - {series: 'stakehall_hall_ready', values: 1 1 0 1 1 0x10}
    alert_rule_test:
      - {alertname: HallNotReady, eval_time: 4m}
      - alertname: HallNotReady
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: No match can be played}

  - name: "HallNotReady: every gateway is gone"
    interval: 1m
    input_series:
      - {series: 'stakehall_hall_ready', values: 1x4 stale}
    alert_rule_test:
      - {alertname: HallNotReady, eval_time: 4m}
      - alertname: HallNotReady
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: No match can be played}

  - name: "StoreDamaged: one process has found it"
    interval: 1m
    input_series:
      - {series: 'stakehall_store_damaged{instance="a"}', values: 0x4 1x10}
      - {series: 'stakehall_store_damaged{instance="b"}', values: 0x14}
    alert_rule_test:
      - {alertname: StoreDamaged, eval_time: 4m}
      - alertname: StoreDamaged
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: The store has lost or changed something}

  - name: "StoreFull: one process has found it"
    interval: 1m
    input_series:
      - {series: 'stakehall_store_full{instance="a"}', values: 0x4 1x10}
      - {series: 'stakehall_store_full{instance="b"}', values: 0x14}
    alert_rule_test:
      - {alertname: StoreFull, eval_time: 4m}
      - alertname: StoreFull
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: The store has no room}

  - name: "EscrowOverdue: ticks keep failing"
    interval: 1m
    input_series:
      - {series: 'stakehall_overdue_escrows', values: 0x4 2x10}
    alert_rule_test:
      - {alertname: EscrowOverdue, eval_time: 4m}
      - alertname: EscrowOverdue
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: 2 matches hold chips and cannot go on}

  - name: "AppendsFailing: one change of leader is too short to count"
    interval: 1m
    input_series:
      - {series: 'stakehall_append_failures_total', values: 0 0 40x5 41+5x10}
    alert_rule_test:
      - {alertname: AppendsFailing, eval_time: 6m}
      - alertname: AppendsFailing
        eval_time: 14m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: The store is refusing writes or not answering}

  - name: "RequestsUnavailable: only `unavailable` counts"
    interval: 1m
    input_series:
      - {series: 'stakehall_refusals_total{code="illegal_move"}', values: 0+600x20}
      - {series: 'stakehall_refusals_total{code="unavailable"}', values: 0x9 0+600x10}
    alert_rule_test:
      - {alertname: RequestsUnavailable, eval_time: 9m}
      - alertname: RequestsUnavailable
        eval_time: 19m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: Players keep being told to try again}

  - name: "ReplicaLost: one of two leaves the targets"
    interval: 1m
    input_series:
      - {series: 'stakehall_nats_connected{service="table", instance="a"}', values: 1x30}
      - {series: 'stakehall_nats_connected{service="table", instance="b"}', values: 1x19 stale}
    alert_rule_test:
      - {alertname: ReplicaLost, eval_time: 19m}
      - alertname: ReplicaLost
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: warn, service: table}
            exp_annotations: {summary: table has fewer replicas connected than it had}

  - name: "ReplicaLost: the only one leaves the targets"
    interval: 1m
    input_series:
      - {series: 'stakehall_nats_connected{service="bots"}', values: 1x19 stale}
    alert_rule_test:
      - {alertname: ReplicaLost, eval_time: 19m}
      - alertname: ReplicaLost
        eval_time: 28m
        exp_alerts:
          - exp_labels: {severity: warn, service: bots}
            exp_annotations: {summary: bots has fewer replicas connected than it had}

  - name: "MovesSlow: a tenth of the moves turn slow"
    interval: 1m
    input_series:
      - {series: 'stakehall_call_seconds_bucket{call="Move", le="0.1"}', values: 0+100x9 990+90x10}
      - {series: 'stakehall_call_seconds_bucket{call="Move", le="1.0"}', values: 0+100x20}
      - {series: 'stakehall_call_seconds_bucket{call="Move", le="+Inf"}', values: 0+100x20}
    alert_rule_test:
      - {alertname: MovesSlow, eval_time: 9m}
      - alertname: MovesSlow
        eval_time: 19m
        exp_alerts:
          - exp_labels: {severity: warn}
            exp_annotations: {summary: One move in a hundred takes over 250 ms}

  - name: "TicksLate: a tenth of the ticks turn late"
    interval: 1m
    input_series:
      - {series: 'stakehall_tick_lateness_seconds_bucket{le="0.1"}', values: 0+100x9 990+90x10}
      - {series: 'stakehall_tick_lateness_seconds_bucket{le="2.0"}', values: 0+100x20}
      - {series: 'stakehall_tick_lateness_seconds_bucket{le="+Inf"}', values: 0+100x20}
    alert_rule_test:
      - {alertname: TicksLate, eval_time: 9m}
      - alertname: TicksLate
        eval_time: 19m
        exp_alerts:
          - exp_labels: {severity: warn}
            exp_annotations: {summary: One deadline in a hundred is met over 500 ms late}

  - name: "ProjectionLagging: a burst that is caught up with does not count"
    interval: 1m
    input_series:
      - {series: 'stakehall_projection_lag_messages{service="wallet", stream="STAKES"}', values: 0 5000 0 20 20 5000x10}
    alert_rule_test:
      - {alertname: ProjectionLagging, eval_time: 4m}
      - alertname: ProjectionLagging
        eval_time: 9m
        exp_alerts:
          - exp_labels: {severity: warn, service: wallet, stream: STAKES}
            exp_annotations: {summary: wallet is far behind STAKES}

  - name: "LeasesFlapping: one loss does not count"
    interval: 1m
    input_series:
      - {series: 'stakehall_leases_lost_total', values: 0 0 8x7 9+1x10}
    alert_rule_test:
      - {alertname: LeasesFlapping, eval_time: 8m}
      - alertname: LeasesFlapping
        eval_time: 19m
        exp_alerts:
          - exp_labels: {severity: warn}
            exp_annotations: {summary: Work keeps moving between replicas}

  - name: "ErrorsLogged: one is enough"
    interval: 1m
    input_series:
      - {series: 'stakehall_errors_total{service="table"}', values: 0x4 1x10}
    alert_rule_test:
      - {alertname: ErrorsLogged, eval_time: 4m}
      - alertname: ErrorsLogged
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warn, service: table}
            exp_annotations: {summary: table has logged an error}
