-- Whose each Secretary mode connection is. A user has several once its id has changed.
CREATE TABLE connections (id TEXT PRIMARY KEY, user INTEGER NOT NULL) WITHOUT ROWID;

CREATE INDEX connections_by_user ON connections (user);

-- Seen messages that wait for Telegram to say whose their connection is.
CREATE TABLE unclaimed (id INTEGER PRIMARY KEY, connection TEXT NOT NULL, body BLOB NOT NULL);
