-- What an entry can say ---------------------------------------------------------------------------

ALTER TABLE entries ADD COLUMN follow_ups JSON TEXT NOT NULL DEFAULT '[]';
ALTER TABLE entries ADD COLUMN zone TEXT;  -- the time zone that its date was typed in
ALTER TABLE entries ADD COLUMN news TEXT CHECK (news = 'good' OR news = 'bad');
ALTER TABLE entries ADD COLUMN note TEXT NOT NULL DEFAULT '';

-- Version 1 did not note which dates were typed. Those are on a whole minute.
UPDATE entries SET zone = (SELECT timezone FROM settings WHERE settings.book = entries.book)
WHERE batch = 0 AND time % 60 = 0;

-- Waits -------------------------------------------------------------------------------------------

-- When an attempt's wait ends, and whether it has. `counts.catch_up` keeps both current, so that
-- the tallies can count what is overdue. A `due` of 0 is still to be worked out.
ALTER TABLE entries ADD COLUMN due INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entries ADD COLUMN ended BOOLEAN NOT NULL DEFAULT 0;

CREATE INDEX entries_by_due ON entries (book, ended, due) WHERE sent OR outcome = 'waiting';

CREATE TRIGGER entry_redated AFTER UPDATE OF time, tags, outcome ON entries
WHEN new.due AND (
    new.time != old.time OR new.tags != old.tags OR new.outcome = 'waiting' AND NOT new.sent
) BEGIN
    UPDATE entries SET due = 0, ended = 0 WHERE book = new.book AND id = new.id;
END;

-- A new wait can move more deadlines than one transaction should, so they follow in slices.
-- The entries from this id on are still to be looked at. 0 for none.
ALTER TABLE books ADD COLUMN moving_from INTEGER NOT NULL DEFAULT 0;

CREATE TRIGGER book_wait_changed AFTER UPDATE OF wait_hours ON settings BEGIN
    UPDATE books SET moving_from = 1 WHERE id = new.book;
END;

CREATE TRIGGER tag_wait_changed AFTER UPDATE OF wait_hours ON tags BEGIN
    UPDATE books SET moving_from = 1 WHERE id = new.book;
END;

CREATE INDEX entries_open ON entries (book, time) WHERE outcome = 'waiting';

-- How an entry counts -----------------------------------------------------------------------------

-- The one definition of how an entry counts. An early outcome came before the wait was over.
ALTER TABLE entries ADD COLUMN state TEXT AS (CASE
    WHEN outcome = 'waiting' AND ended THEN 'overdue'
    WHEN outcome = 'waiting' OR outcome = 'skipped' THEN outcome
    ELSE iif(sent AND due AND NOT ended, 'early ', '') || iif(outcome = 'no', 'no', coalesce(news, 'yes'))
END);

-- When it began to count, if it does. A silence is known by the end of its wait at the latest.
ALTER TABLE entries ADD COLUMN known INTEGER AS (CASE
    WHEN outcome = 'waiting' AND ended THEN due
    WHEN outcome = 'no' AND due THEN min(coalesce(settled, time), due)
    WHEN outcome = 'yes' OR outcome = 'no' THEN coalesce(settled, time)
END);

-- The forecast reads the latest outcomes.
DROP INDEX outcomes_by_person;
DROP INDEX outcomes_by_book;
CREATE INDEX outcomes_by_person ON entries (book, person, known) WHERE side = 'them' AND known NOTNULL;
CREATE INDEX outcomes_by_book ON entries (book, known) WHERE side = 'them' AND known NOTNULL;
CREATE INDEX outcomes_tagged ON entries (book, known)
    WHERE side = 'them' AND known NOTNULL AND tags != '[]';

-- The tallies' `outcome` now holds an entry's state. No existing entry has a new state yet.
DROP TRIGGER entry_added;
DROP TRIGGER entry_removed;
DROP TRIGGER entry_changed;

CREATE TRIGGER entry_added AFTER INSERT ON entries BEGIN
    INSERT INTO counting VALUES (new.book, new.person, new.tags, new.side, new.state, new.batch, 1);
END;

CREATE TRIGGER entry_removed AFTER DELETE ON entries BEGIN
    INSERT INTO counting VALUES (old.book, old.person, old.tags, old.side, old.state, old.batch, -1);
END;

CREATE TRIGGER entry_changed AFTER UPDATE ON entries
WHEN (new.person, new.tags, new.side, new.state, new.batch)
    != (old.person, old.tags, old.side, old.state, old.batch) BEGIN
    INSERT INTO counting VALUES (old.book, old.person, old.tags, old.side, old.state, old.batch, -1);
    INSERT INTO counting VALUES (new.book, new.person, new.tags, new.side, new.state, new.batch, 1);
END;

-- Imports -----------------------------------------------------------------------------------------

-- What a batch does to entries that were there before it. There may be too many for one
-- transaction, so they are applied, a slice at a time, until they agree with the batch's `live`.
CREATE TABLE revisions (
    book INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    batch INTEGER NOT NULL,
    old JSON TEXT NOT NULL,
    new JSON TEXT NOT NULL,
    applied BOOLEAN NOT NULL DEFAULT 0,
    PRIMARY KEY (book, entry, batch),
    FOREIGN KEY (book, entry) REFERENCES entries ON DELETE CASCADE
) WITHOUT ROWID;

CREATE INDEX revisions_by_batch ON revisions (book, batch, applied);

-- The few entries now dated over three days from what their file said, so that it finds them again.
CREATE INDEX entries_moved ON entries (book, written) WHERE abs(time - written) > 259200;

-- Erasing -----------------------------------------------------------------------------------------

-- `needs_scrub` asks for a rewrite of the file soon. This asks for one within the hour.
ALTER TABLE meta ADD COLUMN wants_scrub BOOLEAN NOT NULL DEFAULT 0;
-- Counts both, so that a rewrite can tell if another was asked for while it ran.
ALTER TABLE meta ADD COLUMN scrubs_asked INTEGER NOT NULL DEFAULT 0;

-- People who have lost their name, and whose entries are still being deleted.
CREATE TABLE forgotten (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    person INTEGER NOT NULL,
    PRIMARY KEY (book, person)
) WITHOUT ROWID;

-- Check-ins and jobs ------------------------------------------------------------------------------

ALTER TABLE books ADD COLUMN ignored INTEGER NOT NULL DEFAULT 0;  -- check-ins, since last heard from
ALTER TABLE books ADD COLUMN looked INTEGER NOT NULL DEFAULT 0;  -- for a check-in, and found none
ALTER TABLE inbox ADD COLUMN starts INTEGER NOT NULL DEFAULT 0;  -- how often its job has been begun

-- Chats, live or exported -------------------------------------------------------------------------

ALTER TABLE entries ADD COLUMN seen BOOLEAN NOT NULL DEFAULT 0;   -- in a chat, live or exported
ALTER TABLE entries ADD COLUMN exact BOOLEAN NOT NULL DEFAULT 0;  -- `settled` is when the reply came

CREATE INDEX entries_watched ON entries (book, due) WHERE seen AND outcome = 'waiting';
CREATE INDEX outcomes_of_mine ON entries (book, known) WHERE side = 'me' AND seen AND known NOTNULL;
CREATE INDEX replies_timed ON entries (book, side, settled) WHERE exact AND outcome = 'yes';

-- An index of `people.contacts`. A contact is a Telegram id, or text such as 'whatsapp:ann'.
CREATE TABLE contacts (
    book INTEGER NOT NULL,
    contact NOT NULL,
    person INTEGER NOT NULL,
    PRIMARY KEY (book, contact, person)
) WITHOUT ROWID;

INSERT OR IGNORE INTO contacts SELECT book, value, people.id FROM people, json_each(people.contacts);

CREATE TRIGGER person_added AFTER INSERT ON people WHEN new.contacts != '[]' BEGIN
    INSERT INTO contacts SELECT DISTINCT new.book, value, new.id FROM json_each(new.contacts);
END;

CREATE TRIGGER person_removed AFTER DELETE ON people BEGIN
    DELETE FROM contacts WHERE book = old.book AND person = old.id
    AND contact IN (SELECT value FROM json_each(old.contacts));
END;

CREATE TRIGGER contacts_changed AFTER UPDATE OF contacts ON people BEGIN
    DELETE FROM contacts WHERE book = old.book AND person = old.id
    AND contact IN (SELECT value FROM json_each(old.contacts));
    INSERT INTO contacts SELECT DISTINCT new.book, value, new.id FROM json_each(new.contacts);
END;

-- Where the rule that turns messages into attempts has got to, in the chat with one contact.
CREATE TABLE chats (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    id INTEGER NOT NULL,
    contact NOT NULL,
    timeline JSON TEXT NOT NULL,
    lookalike INTEGER NOT NULL,  -- a person who may be the same, until the user says
    PRIMARY KEY (book, id),
    UNIQUE (book, contact)
) WITHOUT ROWID;

CREATE INDEX chats_to_merge ON chats (book) WHERE lookalike;

-- Secretary mode ----------------------------------------------------------------------------------

-- Counting by itself: 'on', 'stopped' by its button, 'off' once disconnected, or '' if never on.
ALTER TABLE books ADD COLUMN auto TEXT NOT NULL DEFAULT '';
ALTER TABLE books ADD COLUMN auto_since INTEGER NOT NULL DEFAULT 0;
ALTER TABLE meta ADD COLUMN listened INTEGER NOT NULL DEFAULT 0;  -- when Telegram was last in reach

-- Whose each Secretary mode connection is. A user has several once its id has changed.
CREATE TABLE connections (id TEXT PRIMARY KEY, user INTEGER NOT NULL) WITHOUT ROWID;

CREATE INDEX connections_by_user ON connections (user);

-- Seen messages that wait for Telegram to say whose their connection is.
CREATE TABLE unclaimed (id INTEGER PRIMARY KEY, connection TEXT NOT NULL, body BLOB NOT NULL);

-- Bets --------------------------------------------------------------------------------------------

-- In a group, the room's bet on an attempt. Its guesses name it by a random token, so that they
-- hold nothing of the asker's.
ALTER TABLE entries ADD COLUMN bet JSON TEXT;

CREATE INDEX entries_by_bet ON entries (json_extract(bet, '$.token')) WHERE bet NOTNULL;

CREATE TRIGGER bet_revealed AFTER UPDATE OF outcome ON entries
WHEN new.bet NOTNULL AND (new.outcome = 'yes' OR new.outcome = 'no') BEGIN
    UPDATE entries SET bet = json_set(bet, '$.locked', json('true'))
    WHERE book = new.book AND id = new.id;
END;

CREATE TABLE guesses (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    id INTEGER NOT NULL,
    bet INTEGER NOT NULL,
    chance REAL NOT NULL,
    PRIMARY KEY (book, id),
    UNIQUE (bet, book)
) WITHOUT ROWID;
