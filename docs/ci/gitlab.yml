# Golden tests on GitLab: add this to .gitlab-ci.yml.
# It expects your scripts in scenes/, and Overfly as a git submodule in overfly/, which pins its version.
goldens:
  image: debian:12
  variables:
    GIT_SUBMODULE_STRATEGY: normal
  before_script:
    - apt-get update -qq && apt-get install -qq --yes make
    - make -C overfly deps-build
    - make -C overfly -j"$(nproc)" build/overfly
  script:
    - overfly/build/overfly test scenes --junit results.xml --report report
  artifacts:
    when: always
    reports:
      junit: results.xml
    paths:
      - report/
      - failures/
