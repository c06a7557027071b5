# A Slack app for `reactions capture slack`. See docs/capture.md.
#
# It can only read, and only in the public channels to which it is invited.
# For private channels, also take the # off the three lines marked "private".
display_information:
  name: reactions
  description: Records when emoji reactions arrive, in the channels it is invited to
features:
  bot_user:
    display_name: reactions
    always_online: false
oauth_config:
  scopes:
    bot:
      - reactions:read # reactions added and removed
      - channels:history # the messages that they are on
      - channels:read # a channel's name, and whether the app is still in it
      - users:read # display names, and which accounts are bots
      # - groups:history # private
      # - groups:read # private
settings:
  socket_mode_enabled: true
  org_deploy_enabled: false
  token_rotation_enabled: false
  event_subscriptions:
    bot_events:
      - reaction_added
      - reaction_removed
      - message.channels
      - app_uninstalled
      # - message.groups # private
