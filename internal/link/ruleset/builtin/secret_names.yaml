# Parameter and field names whose values are secret or personal. The keys are documented in ../secrets.go.
# To add a secret name, add this entry before the last "not_sensitive" one, or add a word to a similar entry:
#   - {class: secret, position: suffix, test: is_not_status_word, words: launchcode}
names:
  # Pagination cursors, search keywords, and keys that grant no access.
  - position: not_sensitive
    words: >-
      *pagetoken *nexttoken *continuationtoken *paginationtoken *synctoken palavrachave palavraschave palabraclave
      palabrasclave publickey sitekey idempotencykey cachekey sortkey partitionkey

  # Passwords. Portuguese and Spanish put the head noun first, as in "senha_do_banco".
  - class: secret
    position: anywhere
    test: is_not_status_word
    free_text: true
    words: >-
      *password *passwd *passphrase *passcode *pwd *pword *pswd senha *contrasena *contrasenya *palavrapasse *passwort
      *kennwort *motdepasse *wachtwoord *haslo *пароль *密码 *パスワード
  - class: secret
    position: suffix
    test: is_not_status_word
    free_text: true
    words: >-
      pass pas *pw psk passwords clave chave mnemonic seedphrase recoveryphrase *secretanswer *securityanswer
      *respostasecreta *respuestasecreta
  - {class: secret, position: suffix, test: has_letters_and_digits, words: "*pass *senha *clave *chave"}
  - {class: secret, position: exact, test: is_not_status_word, free_text: true, words: pin otp}
  - {class: secret, position: exact, test: is_non_numeric, context: [user_param], words: p}

  # Keys and tokens. The more non-secret uses a name has, the stricter the test of its value.
  - class: secret
    position: anywhere
    test: is_not_status_word
    words: "*apikey *secretkey *secretaccesskey *privatekey *clientsecret wordpressloggedin"
  - class: secret
    position: suffix
    test: is_not_status_word
    words: >-
      *secret *signature *subscriptionkey *accountkey *sharedaccesskey authorization *segredo *secreto *secreta
      *chavedeacesso *chaveacesso *chaveapi *clavedeacceso cvv cvc idtokenhint codeverifier oobcode samlresponse
      jsessionid phpsessid clientassertion tokenhash tokenauth rlkey resourcekey hdnts hdnea pnr recordlocator
      localizador
  - class: secret
    position: suffix
    test: is_not_status_word
    words: >-
      *token jwt bearer apikeys *invitecode *sessionid *sessid connectsid *sessionkey *authkey *accesskey *appkey
      *applicationkey *licensekey *adminkey *masterkey *encryptionkey *decryptionkey *cryptkey *cryptokey *cipherkey
      enckey aeskey *signingkey signkey *hmackey jwtkey sshkey tlskey sslkey gpgkey deploykey *webhookkey *cookiekey
      *validationkey *unsealkey *recoverykey *presharedkey *consumerkey *servicekey *serverkey *clientkey redisauth
      basicauth
  - {class: secret, position: proper_suffix, test: is_not_status_word, words: salt pepper}
  - {class: secret, position: suffix, test: is_scalar_text, words: tokens secrets credential credentials creds}
  - {class: secret, position: exact, test: is_not_status_word, words: 2fa mfa}
  - {class: secret, position: exact, test: is_not_status_word, context: [version_param], words: sig}
  - {class: secret, position: exact, test: is_key, words: invite invitation convite reset hook webhook cookie}
  - {class: secret, position: exact, test: has_pair, words: cookie setcookie}
  - {class: secret, position: anywhere, test: is_random_key, words: token secret}
  - {class: secret, position: suffix, test: is_random_key, words: "*key auth hmac secretid tokens secrets"}
  - class: secret
    position: exact
    test: is_random_key
    words: access ticket sid session credential credentials assertion code codigo

  # One-time codes. "code" alone may also be a country, coupon or error code.
  - {class: secret, position: suffix, test: is_code, words: pin *otp}
  - class: secret
    position: suffix
    test: is_not_status_word
    words: >-
      *pincode *otpcode *smscode *mfacode *2facode *authcode *authorizationcode *accesscode *logincode *resetcode
      *securitycode *verificationcode *verifycode *confirmationcode *activationcode *recoverycode *backupcode
      *onetimecode *twofactorcode *codigoverificacao *codigodeverificacao *codigoverificacion *codigodeverificacion
      *codigoseguranca *codigodeseguranca *codigoconfirmacao *codigodeconfirmacao *codigoacesso *codigodeacesso
      *codigosms *devicecode
  - {class: secret, position: exact, test: is_code, words: usercode otc}
  - {class: secret, position: exact, test: is_code, context: [state_param, login_url], words: code codigo}

  # Phone, card, identity document, patient and bank account numbers.
  - class: personal
    position: anywhere
    test: is_long_number
    words: "*phone *telefone *telefono *celular *msisdn *cpf *cpfcnpj *ssn *iban *cartao *tarjeta"
  - class: personal
    position: suffix
    test: is_long_number
    words: >-
      *phones *mobile *whatsapp *fone *movil tel cell cel fax rg dni nif nie *phoneno *cardnumber *cardno *creditcard
      *ccnumber *ccnum socialsecurity
  - {class: personal, position: exact, test: is_long_number, words: card cc pan}
  - class: personal
    position: suffix
    test: is_document_number
    words: >-
      *passport passportid *passaporte *pasaporte cnh nationalid idcard identitycard *identidade cedula curp aadhaar
      taxid driverslicense driverlicense drivinglicence patient patientid *paciente pacienteid mrn medicalrecord
      prontuario cns nhs *accountnumber accountno acctno *bankaccount routingnumber contacorrente contabancaria
      numeroconta

  # Birth dates, names, addresses and locations.
  - class: personal
    position: suffix
    test: has_digit
    words: >-
      dob *birth *birthdate *birthday birthyear birthmonth bday *nascimento nasc datanasc dtnasc *nacimiento
      geburtsdatum
  - class: personal
    position: suffix
    test: is_person_name
    free_text: true
    words: >-
      *firstname *lastname *givenname *familyname *surname *middlename *fullname *maidenname fname lname cardholder
      *holdername patientname passengername guestname *sobrenome primeironome ultimonome nomecompleto nomemae nomedamae
      apellido apellidos vorname nachname
  - class: personal
    position: suffix
    test: is_street_address
    free_text: true
    words: >-
      street *streetaddress streetname address1 address2 *addressline addr1 addr2 billingaddress shippingaddress
      homeaddress deliveryaddress mailingaddress logradouro endereco enderecoentrega rua calle direccion
  - {class: personal, position: exact, test: has_street_number, context: [not_map_url], free_text: true, words: address}
  - class: personal
    position: suffix
    test: starts_with_ip
    words: >-
      clientip clientipaddress userip customerip visitorip remoteip remoteaddr remoteaddress forwardedfor realip
      connectingip ipcliente
  - class: personal
    position: suffix
    test: starts_with_public_ip
    words: client clientaddr clienthost remote remotehost sourceip srcip cip
  - class: personal
    position: suffix
    test: is_precise_coordinate
    context: [not_map_url]
    words: lat lng lon long *latitude *longitude coords coordinates
  - class: personal
    position: suffix
    test: is_precise_point
    context: [not_map_url]
    words: ll latlng latlon latlong location loc geo gps position pickup dropoff origin destination
  - {class: personal, position: suffix, test: is_not_status_word, words: chavepix pixkey}

  # Names that are personal only next to other personal data.
  - class: personal
    position: exact
    test: is_person_name
    context: [personal_data]
    words: name nome nombre fn ln customername contactname family given first last
  - class: personal
    position: exact
    test: is_not_status_word
    context: [personal_data]
    words: address addr zip zipcode postcode postalcode cep
  - {class: personal, position: suffix, test: starts_with_ip, context: [personal_data], words: ip ipaddress ipaddr}

  # Request and trace IDs are exempt from truncation, because logs are correlated by them.
  - class: opaque
    position: suffix
    test: is_not_status_word
    words: "*requestid reqid *traceid *spanid *correlationid traceparent"
  - position: qualifier
    words: >-
      *confirm *confirmation *again *repeat *new *old *hash *atual *nova *antiga *confirmacao *actual *nueva value
      *number no num nr numero

  # These name metadata of a secret or a person, not the sensitive value.
  - position: not_sensitive
    words: >-
      id ids type name url uri link endpoint path file label format method mode policy policies rules length strength
      count status error required enabled expires expiry expiration ttl in at date version address description

# These may precede a word of an entry without a word boundary, as in "dbpass". Other letters may not, as in "compass".
name_prefixes: >-
  user usr login db admin root ftp smtp mail proxy wifi wlan vpn ssh sql pg redis store key master auth sms app account
  card sim door room meeting guest member student my new old current confirm txt password customer client billing
  shipping home work contact usuario nova confirma confirmar
