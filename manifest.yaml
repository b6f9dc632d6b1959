display_information:
  name: urlbot
  description: Makes any link readable. urlbot fetches no link, but Slack may fetch one in a message, so enter one-time links in the editor.
  background_color: "#1f3a5f"
features:
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: urlbot
    always_online: true
  shortcuts:
    - name: Decode links
      type: message
      callback_id: urldecode_message
      description: Read the links in this message
    - name: URL-encode text
      type: message
      callback_id: urlencode_message
      description: Percent-encode the text of this message
    - name: Open urlbot
      type: global
      callback_id: open_editor
      description: Decode, encode or edit a link in the editor
  slash_commands:
    - command: /urldecode
      description: Read a link or decode a text
      usage_hint: "[options] link, or help"
      should_escape: false
    - command: /urlencode
      description: Percent-encode a text
      usage_hint: "[options] text, or help"
      should_escape: false
oauth_config:
  scopes:
    bot:
      - commands
      - chat:write
      - chat:write.public
      - app_mentions:read
      - im:history
settings:
  event_subscriptions:
    bot_events:
      - app_home_opened
      - app_mention
      - message.im
  interactivity:
    is_enabled: true
  socket_mode_enabled: true
