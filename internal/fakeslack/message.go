package fakeslack

import "strings"

// PostMessage posts text as [User]. It returns the action of the app_mention event if there is one, else that of
// the message event, else nil.
func (s *Slack) PostMessage(channel, thread, text string) (Message, *Action) {
	return s.PostMessageAs(User, channel, thread, text)
}

// PostMessageAs is like [Slack.PostMessage], from user.
func (s *Slack) PostMessageAs(user, channel, thread, text string) (Message, *Action) {
	m := composeMessage(text, s.options.ShortenLinks)
	m.User = user
	return s.postComposedMessage(m, channel, thread)
}

// PostAsOtherBot is like [Slack.PostMessage], from another app.
func (s *Slack) PostAsOtherBot(channel, thread, text string) (Message, *Action) {
	m := composeMessage(text, false)
	m.Subtype = botMessage
	return s.postComposedMessage(m, channel, thread)
}

func (s *Slack) postComposedMessage(m Message, channel, thread string) (Message, *Action) {
	m.Channel, m.Thread = channel, thread
	s.mu.Lock()
	m = s.storeMessage(m)
	s.recordChange(Change{Kind: Posted, Message: m})
	s.mu.Unlock()
	return m, s.sendMessageEvents(m, m.newEvent("message"))
}

// sendMessageEvents sends messageEvent and then the app_mention event of m, each if the app receives it.
// It returns the action of the last event sent, or nil. It acquires mu.
func (s *Slack) sendMessageEvents(m Message, messageEvent event) (last *Action) {
	s.mu.Lock()
	isSubscribed := s.isSubscribedToMessages(m.Channel)
	isMember := s.members[m.Channel]
	s.mu.Unlock()
	if isSubscribed || isAppDM(m.Channel) {
		last = s.SendEvent(marshalJSON(messageEvent))
	}
	if isMember && !isAppDM(m.Channel) && strings.Contains(m.Text, "<@"+BotUser+">") {
		last = s.SendEvent(marshalJSON(m.newEvent("app_mention")))
	}
	return last
}

// AddReplies adds texts to thread as replies from [OtherUser], without events or recorded changes.
func (s *Slack) AddReplies(channel, thread string, texts []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, text := range texts {
		m := composeMessage(text, s.options.ShortenLinks)
		m.User, m.Channel, m.Thread = OtherUser, channel, thread
		s.storeMessage(m)
	}
}

// EditMessage replaces the text of the message ts, which must exist. Its result is like that of [Slack.PostMessage].
func (s *Slack) EditMessage(ts, text string) *Action {
	composed := composeMessage(text, s.options.ShortenLinks)
	s.mu.Lock()
	i := s.findMessageIndex(ts)
	previous := *s.messages[i]
	m := previous
	m.Text, m.Blocks, m.EditedTS = composed.Text, composed.Blocks, s.nextID("1790000000.")
	*s.messages[i] = m
	s.recordChange(Change{Kind: Replaced, Message: m})
	changedEvent := s.newRevisionEvent(previous, &m)
	s.mu.Unlock()
	return s.sendMessageEvents(m, changedEvent)
}

// DeleteMessage deletes the message ts, which must exist. If it has replies, a tombstone replaces it.
func (s *Slack) DeleteMessage(ts string) {
	s.mu.Lock()
	s.deleteMessage(s.findMessageIndex(ts))
	s.mu.Unlock()
	s.sendPendingEvents()
}

// AddReaction adds the emoji name to m as user. It returns nil if the app receives no event.
func (s *Slack) AddReaction(user string, m Message, name string) *Action {
	s.mu.Lock()
	isSubscribed := s.isSubscribed("reaction_added", "reactions:read", m.Channel)
	s.mu.Unlock()
	if !isSubscribed {
		return nil
	}
	item := &event{Type: "message", Channel: m.Channel, TS: m.TS}
	return s.SendEvent(marshalJSON(event{Type: "reaction_added", User: user, Reaction: name, Item: item}))
}
