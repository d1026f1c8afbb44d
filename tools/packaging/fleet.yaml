# A fleet for Agones, of the image that the Dockerfile makes:
#   kubectl create secret generic truewake --from-file=game.key
#   kubectl apply -f fleet.yaml
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: truewake
spec:
  replicas: 2
  template:
    spec:
      ports:
        - {name: game, containerPort: 7777, protocol: UDP}
        - {name: http, containerPort: 7778, protocol: TCP}
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      counters:
        players: {count: 0, capacity: 64}
      template:
        spec:
          enableServiceLinks: false # Or a Service named truewake would set TRUEWAKE_PORT.
          containers:
            - name: server
              image: truewake
              imagePullPolicy: IfNotPresent
              args: [serve, cove, --log-format, json, --idle, "60"]
              env:
                - {name: TRUEWAKE_KEY, value: /secrets/game.key}
                # The GameServer's name, which your backend puts in a token's `aud`.
                - name: TRUEWAKE_SERVER_ID
                  valueFrom: {fieldRef: {fieldPath: metadata.name}}
              volumeMounts:
                - {name: secrets, mountPath: /secrets, readOnly: true}
              resources:
                requests: {cpu: 250m, memory: 128Mi}
                limits: {memory: 512Mi}
          volumes:
            - name: secrets
              secret: {secretName: truewake}
