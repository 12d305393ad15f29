# A diff of two jars in four pods. The volume holds old.jar, new.jar and the unpacked archive, as the folder gainsay.
apiVersion: batch/v1
kind: Job
metadata:
  name: gainsay
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  backoffLimit: 8
  # Bad input would be bad again. A pod that fails in any other way is simply run again.
  podFailurePolicy:
    rules:
      - action: FailJob
        onExitCodes:
          operator: In
          values: [2]
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsUser: 1000
        runAsNonRoot: true
        fsGroup: 1000
      containers:
        - name: gainsay
          image: eclipse-temurin:17-jdk
          workingDir: /data
          env:
            # The same as completions.
            - name: SHARDS
              value: "4"
          command:
            - sh
            - -c
            - |
              shard=$((JOB_COMPLETION_INDEX + 1))
              report=reports/$shard.json
              mkdir -p reports && rm -f "$report"
              gainsay/bin/gainsay diff old.jar new.jar --shard "$shard/$SHARDS" --jobs 2 --budget 10m \
                --format json --output "$report"
              code=$?
              # A finding is a finished shard: merging judges it.
              [ "$code" -eq 1 ] && [ -s "$report" ] || exit "$code"
          resources:
            requests:
              cpu: "2"
              memory: 4Gi
            limits:
              memory: 4Gi
          volumeMounts:
            - name: data
              mountPath: /data
      volumes:
        - name: data
          # One that many nodes can write: ReadWriteMany.
          persistentVolumeClaim:
            claimName: gainsay
