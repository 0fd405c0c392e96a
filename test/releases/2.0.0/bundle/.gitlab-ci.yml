# Runs the public checks after each push, with the copy of the checker that is in this repository.
# Its score is a guide: staff work out the grade from the source files.
goldstar:
  image: node:22-trixie
  interruptible: true
  timeout: 15 minutes
  variables:
    DEBIAN_FRONTEND: noninteractive
  script:
    - "apt-get update"
    - "apt-get install -y --no-install-recommends ruby"
    # The container serves one job only, so it needs no sandbox inside it.
    - node .goldstar/check.js --no-sandbox --format junit=goldstar-report.xml
  artifacts:
    when: always
    reports:
      junit: goldstar-report.xml
