# IDs that are shared untruncated, because they are public or grant no access without a login.
# The keys are documented in ../ids.go.
id_allowlist:
  - {hosts: [.youtube.com, youtube-nocookie.com], after: [shorts, embed, live, channel], params: [v, list]}
  - {hosts: [youtu.be], after: [/], params: [list]}
  - {hosts: [open.spotify.com], after: [track, album, artist, episode, show, playlist]}
  - hosts: [github.com, gitlab.com, bitbucket.org, codeberg.org]
    after: [commit, commits, blob, tree, blame, compare, raw, src, advisories]
    params: [commit_id, start_sha, sha, ref, at]
  - {hosts: ["*.googlesource.com"], after: ["+"]}
  - {hosts: [amazon.<tld>, smile.amazon.<tld>], after: [dp, product, d]}
  - {hosts: [instagram.com], after: [p, reel, reels, tv]}
  - {hosts: [threads.net, threads.com, bsky.app], after: [post]}
  - {hosts: [.reddit.com], after: [comments, comment]}
  - {hosts: [linkedin.com], after: [posts, pulse]}
  - {hosts: [bilibili.com], after: [video]}
  - {hosts: [twitch.tv], after: [clip]}
  - {hosts: [imdb.com], after: [title, name]}
  - {hosts: [bbc.com, bbc.co.uk], after: [articles, videos]}
  - {hosts: [dev.to], after: ["*"]}
  - {hosts: [.medium.com], after: ["*"], except: is_draft}
  - {hosts: [dailymotion.com], after: [video], except: is_private_video}
  - {hosts: [dai.ly], after: [/], except: is_private_video}
  - {hosts: [meet.google.com, tel.meet], after: [/], except: is_meeting_code}
  - {hosts: ["*.slack.com"], path: /archives, after: ["*"], params: [cid]}
  - {hosts: [app.slack.com], path: /client, after: ["*"]}
  - {hosts: ["*.datadoghq.com", "*.datadoghq.eu"], path: /dashboard, after: [dashboard]}
