# What sets each service apart. every-service.yaml has the rest. Point your Ingress at `gateway`.

apiVersion: v1
kind: Service
metadata: {name: gateway}
spec:
  selector: {service: gateway}
  ports: [{name: http, port: 80, targetPort: http}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gateway}
spec:
  selector: {matchLabels: {service: gateway}}
  template:
    metadata: {labels: {service: gateway}}
    spec:
      containers:
        - name: stakehall
          args: [serve, gateway]
          envFrom: [{configMapRef: {name: settings}}]
          env:
            - name: STAKEHALL_NATS_PASSWORD
              valueFrom: {secretKeyRef: {name: stakehall, key: NATS_GATEWAY_PASSWORD}}
            - name: STAKEHALL_ADMIN_TOKEN
              valueFrom: {secretKeyRef: {name: stakehall, key: STAKEHALL_ADMIN_TOKEN}}
            - name: STAKEHALL_SIGNING_KEY
              valueFrom: {secretKeyRef: {name: stakehall, key: STAKEHALL_SIGNING_KEY}}
          ports: [{name: http, containerPort: 8000}]
          # Time for the Service to stop sending it players.
          lifecycle: {preStop: {exec: {command: [sleep, "3"]}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: gateway}
spec: {maxUnavailable: 1, selector: {matchLabels: {service: gateway}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: matchmaking}
spec:
  selector: {matchLabels: {service: matchmaking}}
  template:
    metadata: {labels: {service: matchmaking}}
    spec:
      containers:
        - name: stakehall
          args: [serve, matchmaking]
          env:
            - name: STAKEHALL_NATS_PASSWORD
              valueFrom: {secretKeyRef: {name: stakehall, key: NATS_MATCHMAKING_PASSWORD}}
            - name: STAKEHALL_ARCHIVE_KEY
              valueFrom: {secretKeyRef: {name: stakehall, key: LIMITED_ARCHIVE_KEY}}
          envFrom: [{configMapRef: {name: settings}}, {secretRef: {name: stakehall-archive, optional: true}}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: matchmaking}
spec: {maxUnavailable: 1, selector: {matchLabels: {service: matchmaking}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: wallet}
spec:
  selector: {matchLabels: {service: wallet}}
  template:
    metadata: {labels: {service: wallet}}
    spec:
      containers:
        - name: stakehall
          args: [serve, wallet]
          env:
            - name: STAKEHALL_NATS_PASSWORD
              valueFrom: {secretKeyRef: {name: stakehall, key: NATS_WALLET_PASSWORD}}
            - name: STAKEHALL_ARCHIVE_KEY
              valueFrom: {secretKeyRef: {name: stakehall, key: LIMITED_ARCHIVE_KEY}}
          envFrom: [{configMapRef: {name: settings}}, {secretRef: {name: stakehall-archive, optional: true}}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: wallet}
spec: {maxUnavailable: 1, selector: {matchLabels: {service: wallet}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: table}
spec:
  selector: {matchLabels: {service: table}}
  template:
    metadata: {labels: {service: table}}
    spec:
      containers:
        - name: stakehall
          args: [serve, table]
          env:
            - name: STAKEHALL_NATS_PASSWORD
              valueFrom: {secretKeyRef: {name: stakehall, key: NATS_TABLE_PASSWORD}}
            - name: STAKEHALL_ARCHIVE_KEY
              valueFrom: {secretKeyRef: {name: stakehall, key: STAKEHALL_ARCHIVE_KEY}}
          envFrom: [{configMapRef: {name: settings}}, {secretRef: {name: stakehall-archive, optional: true}}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: table}
spec: {maxUnavailable: 1, selector: {matchLabels: {service: table}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: clock}
spec:
  selector: {matchLabels: {service: clock}}
  template:
    metadata: {labels: {service: clock}}
    spec:
      containers:
        - name: stakehall
          args: [serve, clock]
          envFrom: [{configMapRef: {name: settings}}]
          env:
            - name: STAKEHALL_NATS_PASSWORD
              valueFrom: {secretKeyRef: {name: stakehall, key: NATS_CLOCK_PASSWORD}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: clock}
spec: {maxUnavailable: 1, selector: {matchLabels: {service: clock}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: history}
spec:
  selector: {matchLabels: {service: history}}
  template:
    metadata: {labels: {service: history}}
    spec:
      containers:
        - name: stakehall
          args: [serve, history]
          env:
            - name: STAKEHALL_NATS_PASSWORD
              valueFrom: {secretKeyRef: {name: stakehall, key: NATS_HISTORY_PASSWORD}}
            - name: STAKEHALL_ARCHIVE_KEY
              valueFrom: {secretKeyRef: {name: stakehall, key: LIMITED_ARCHIVE_KEY}}
          envFrom: [{configMapRef: {name: settings}}, {secretRef: {name: stakehall-archive, optional: true}}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: history}
spec: {maxUnavailable: 1, selector: {matchLabels: {service: history}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: bots}
spec:
  selector: {matchLabels: {service: bots}}
  template:
    metadata: {labels: {service: bots}}
    spec:
      containers:
        - name: stakehall
          args: [serve, bots]
          envFrom: [{configMapRef: {name: settings}}]
          env:
            - name: STAKEHALL_NATS_PASSWORD
              valueFrom: {secretKeyRef: {name: stakehall, key: NATS_BOTS_PASSWORD}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: bots}
spec: {maxUnavailable: 1, selector: {matchLabels: {service: bots}}}
