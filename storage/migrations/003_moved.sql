-- The few entries now dated over three days from what their file said, so that it finds them again.
CREATE INDEX entries_moved ON entries (book, written) WHERE abs(time - written) > 259200;
