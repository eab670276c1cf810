# kubectl create secret generic stakehall --from-env-file=.env && kubectl apply -k deploy

apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - kubernetes/nats.yaml
  - kubernetes/services.yaml
  # - kubernetes/archiver.yaml  # once the secret stakehall-archive names a bucket: see docs/archive.md

patches:
  - path: kubernetes/every-service.yaml
    target: {kind: Deployment}

labels:
  - pairs: {app.kubernetes.io/name: stakehall}
    includeSelectors: true

images:
  - {name: stakehall, newTag: 2.0.0}  # add newName: where you pushed it

configMapGenerator:
  - name: nats
    files: [nats/nats.conf, nats/routes.conf, nats/users.conf, nats/tls.conf]
  - name: settings
    literals:
      - STAKEHALL_NATS=nats://nats-0.nats:4222,nats://nats-1.nats:4222,nats://nats-2.nats:4222
      - STAKEHALL_REPLICAS=3
      - STAKEHALL_HOST=0.0.0.0
      - STAKEHALL_METRICS_PORT=9100
