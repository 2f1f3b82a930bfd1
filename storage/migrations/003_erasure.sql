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
