ALTER TABLE inbox ADD COLUMN starts INTEGER NOT NULL DEFAULT 0;  -- how often its job has been begun
ALTER TABLE books ADD COLUMN looked INTEGER NOT NULL DEFAULT 0;  -- for a check-in, and found none
