# Credentials that are recognized by their value, under any name. The keys are documented in ../secrets.go.
token_prefixes:
  - min_length: 10
    charset: key
    prefixes: xoxb- xoxp- xoxa- xoxr- xoxe- xoxo- xoxs- xoxc- sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_
  - min_length: 20
    charset: dotted_key
    prefixes: >-
      xapp- xoxe. github_pat_ glpat- gldt- glft- glrt- glptt- glcbt- glimt- gloas- glsoat- glffct- glagent- GR1348941
      GOCSPX- ya29. whsec_ sk-ant- sk-proj- sk-svcacct- sk-admin- sk-or-v1- sq0atp- sq0csp- sb_secret_ FLWSECK-
      FLWSECK_TEST-
  - min_length: 30
    charset: dotted_key
    prefixes: >-
      ghp_ gho_ ghu_ ghs_ ghr_ AIza glsa_ lin_api_ dop_v1_ doo_v1_ dor_v1_ shpat_ shpca_ shppa_ shpss_ dp.pt. dp.st.
      dt0c01. hvs. hvb. PMAK- HRKU- pscale_tkn_ pscale_pw_ pscale_oauth_ xkeysib- sha256~ duffel_live_ shippo_live_
      fio-u- fo1_ ATATT3 figd_ APP_USR-
  - {min_length: 50, charset: dotted_key, prefixes: pypi- SG. AGE-SECRET-KEY-1}
  - min_length: 32
    charset: alphanumeric
    prefixes: npm_ hf_ sk- gsk_ ntn_ pplx- pul- pnu_ sgp_ sbp_ dapi api_org_ rubygems_ sntryu_ rdme_ CLOJARS_ AKCp EZAK
  - {min_length: 90, charset: alphanumeric, prefixes: EAA}
  - {min_length: 32, charset: padded_base64, prefixes: glc_ sntrys_ ops_eyJ eyJrIjoi xoxd- fm2_ bedrock-api-key- $aact_}

token_patterns:
  # A PEM private key.
  - {regexp: '(?s)-----BEGIN[A-Z ]* PRIVATE KEY(?: BLOCK)?-----\s*(.+?)\s*(?:-----END|$)', literals: [PRIVATE KEY]}
  # Microsoft Entra.
  - {regexp: '([\w~.-]{3}[78]Q~[\w~.-]{31,})', literals: [7Q~, 8Q~]}
  # Telegram.
  - {regexp: '(\d{8,10}:AA[\w-]{33,})', literals: [":AA"]}
  # Terraform.
  - {regexp: '(\w{14}\.atlasv1\.[\w-]{60,})', literals: [.atlasv1.]}
  # The password in two connection strings that are not URLs: Go MySQL and Oracle JDBC.
  - {regexp: '\w:([^\s"/][^\s"]*)@(?:tcp|unix)\(', literals: ["@tcp(", "@unix("]}
  - {regexp: '(?i)jdbc:oracle:\w+:\w+/([^\s"]+)@', literals: ["jdbc:oracle:"]}
