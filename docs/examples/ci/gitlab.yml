# A nightly run in four shards, for .gitlab-ci.yml. The machines have d3dconform and the driver installed.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" || $CI_PIPELINE_SOURCE == "web"

stages: [run, report]

shard:
  stage: run
  parallel: 4
  script:
    # Divergences (status 1) are for the last job to judge. Only a run that could not run fails here.
    - d3dconform run --target wine --driver /opt/driver --baseline ci/baseline.txt --flakes ci/flakes.txt --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --run-id "$CI_PIPELINE_ID" --out "shards/$CI_NODE_INDEX" || test $? = 1
  artifacts:
    when: always
    paths: [shards]

report:
  stage: report
  when: always
  script:
    - d3dconform merge --out results shards/*
  after_script:
    # If only this job is run again, the cache already holds tonight's results.
    - test ! -d previous || cmp -s previous/results.json results/results.json || d3dconform diff --markdown previous results > changes.md || test $? = 1
    - test -d results && mkdir -p previous && cp results/results.json previous
  cache:
    key: d3dconform
    paths: [previous]
    when: always
  artifacts:
    when: always
    paths: [results, changes.md]
    reports:
      junit: results/junit.xml
