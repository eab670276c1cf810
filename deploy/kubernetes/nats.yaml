apiVersion: v1
kind: Service
metadata: {name: nats}
spec:
  clusterIP: None
  publishNotReadyAddresses: true  # a node is not ready until it has found the others
  selector: {service: nats}
  ports:
    - {name: client, port: 4222}
    - {name: route, port: 6222}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: nats}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {service: nats}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: nats}
spec:
  serviceName: nats
  replicas: 3
  podManagementPolicy: Parallel
  selector: {matchLabels: {service: nats}}
  template:
    metadata: {labels: {service: nats}}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, runAsUser: 10001, fsGroup: 10001, seccompProfile: {type: RuntimeDefault}}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: DoNotSchedule
          nodeTaintsPolicy: Honor  # or a tainted node counts as one with no pod, and a pod stays Pending
          labelSelector: {matchLabels: {service: nats}}
      containers:
        - name: nats
          image: nats:2.15.1-alpine
          args: [--config, /etc/nats/nats.conf]
          env:
            # Only the passwords: the same secret holds the hall's keys and the admin's token.
            - name: NATS_ROUTE_PASSWORD
              valueFrom: {secretKeyRef: {name: stakehall, key: NATS_ROUTE_PASSWORD}}
            - name: NATS_GATEWAY_PASSWORD
              valueFrom: {secretKeyRef: {name: stakehall, key: NATS_GATEWAY_PASSWORD}}
            - name: NATS_MATCHMAKING_PASSWORD
              valueFrom: {secretKeyRef: {name: stakehall, key: NATS_MATCHMAKING_PASSWORD}}
            - name: NATS_WALLET_PASSWORD
              valueFrom: {secretKeyRef: {name: stakehall, key: NATS_WALLET_PASSWORD}}
            - name: NATS_TABLE_PASSWORD
              valueFrom: {secretKeyRef: {name: stakehall, key: NATS_TABLE_PASSWORD}}
            - name: NATS_CLOCK_PASSWORD
              valueFrom: {secretKeyRef: {name: stakehall, key: NATS_CLOCK_PASSWORD}}
            - name: NATS_HISTORY_PASSWORD
              valueFrom: {secretKeyRef: {name: stakehall, key: NATS_HISTORY_PASSWORD}}
            - name: NATS_BOTS_PASSWORD
              valueFrom: {secretKeyRef: {name: stakehall, key: NATS_BOTS_PASSWORD}}
            - name: NATS_AUDITOR_PASSWORD
              valueFrom: {secretKeyRef: {name: stakehall, key: NATS_AUDITOR_PASSWORD}}
            - name: NATS_ARCHIVER_PASSWORD
              valueFrom: {secretKeyRef: {name: stakehall, key: NATS_ARCHIVER_PASSWORD}}
            - name: NATS_HALL_PASSWORD
              valueFrom: {secretKeyRef: {name: stakehall, key: NATS_HALL_PASSWORD}}
            - {name: NATS_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: NATS_LISTEN, value: '"0.0.0.0:4222"'}
            - {name: NATS_CLUSTER_LISTEN, value: '"0.0.0.0:6222"'}
            - {name: NATS_MONITOR, value: '"0.0.0.0:8222"'}
            - {name: NATS_STORE, value: /data}
            - name: NATS_ROUTES
              value: >-
                ["nats://route:$(NATS_ROUTE_PASSWORD)@nats-0.nats:6222",
                "nats://route:$(NATS_ROUTE_PASSWORD)@nats-1.nats:6222",
                "nats://route:$(NATS_ROUTE_PASSWORD)@nats-2.nats:6222"]
          ports:
            - {name: client, containerPort: 4222}
            - {name: route, containerPort: 6222}
            - {name: monitor, containerPort: 8222}
          # It has caught up with every stream, so a rolling update may go on to the next node.
          startupProbe: {httpGet: {path: /healthz, port: monitor}, periodSeconds: 5, failureThreshold: 120}
          readinessProbe: {httpGet: {path: "/healthz?js-server-only=true", port: monitor}}
          livenessProbe: {httpGet: {path: "/healthz?js-enabled-only=true", port: monitor}, timeoutSeconds: 5}
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 2Gi}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
          volumeMounts:
            - {name: config, mountPath: /etc/nats}
            - {name: data, mountPath: /data}
      volumes:
        - {name: config, configMap: {name: nats}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 20Gi}}
