# Domains that phishing hosts commonly imitate.
well_known_sites: >-
  google.com gmail.com youtube.com microsoft.com microsoftonline.com office.com outlook.com live.com sharepoint.com
  apple.com icloud.com amazon.com paypal.com facebook.com instagram.com whatsapp.com linkedin.com twitter.com
  netflix.com github.com slack.com dropbox.com docusign.com docusign.net adobe.com okta.com zoom.us ebay.com booking.com
  coinbase.com binance.com chase.com wellsfargo.com bankofamerica.com dhl.com fedex.com ups.com usps.com irs.gov
  itau.com bradesco.com nubank.com santander.com mercadolivre.com mercadopago.com correios.com caixa.gov

# CDNs and proxies that legitimately use a customer's domain as a subdomain of their own.
delivery_networks: edgekey.net edgesuite.net akadns.net cloudflare.net mcas.ms
