# Archives once a day. The secret stakehall-archive has STAKEHALL_ARCHIVE_URL and the AWS_* variables.

apiVersion: batch/v1
kind: CronJob
metadata: {name: archiver}
spec:
  schedule: "17 4 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 2
      template:
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          enableServiceLinks: false
          securityContext: {runAsNonRoot: true, runAsUser: 10001, seccompProfile: {type: RuntimeDefault}}
          containers:
            - name: stakehall
              image: stakehall
              args: [archive]
              envFrom: [{configMapRef: {name: settings}}, {secretRef: {name: stakehall-archive}}]
              env:
                - name: STAKEHALL_NATS_PASSWORD
                  valueFrom: {secretKeyRef: {name: stakehall, key: NATS_ARCHIVER_PASSWORD}}
                - name: STAKEHALL_ARCHIVE_KEY
                  valueFrom: {secretKeyRef: {name: stakehall, key: STAKEHALL_ARCHIVE_KEY}}
              resources:
                requests: {cpu: 100m, memory: 256Mi}
                limits: {memory: 1Gi}
              securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
