-- A filled database, as version 1 wrote it. Never edit this file.
BEGIN TRANSACTION;
CREATE TABLE batches (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    id INTEGER NOT NULL,
    last_id INTEGER NOT NULL,               -- its rows are numbered from id + 1 to here
    live BOOLEAN NOT NULL,
    busy_until INTEGER NOT NULL,
    PRIMARY KEY (book, id)
) WITHOUT ROWID;
INSERT INTO "batches" VALUES(1,58,80,1,0);
INSERT INTO "batches" VALUES(1,83,85,1,0);
CREATE TABLE books (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL,
    user INTEGER NOT NULL,
    user_name TEXT NOT NULL DEFAULT '',     -- kept in groups only, for /together
    last_id INTEGER NOT NULL DEFAULT 0,     -- a book numbers all its own rows
    prompt TEXT NOT NULL DEFAULT '',        -- the command that plain text would complete
    prompted INTEGER NOT NULL DEFAULT 0,
    checked_in INTEGER NOT NULL DEFAULT 0,
    paused BOOLEAN NOT NULL DEFAULT 0,      -- the user has blocked the bot
    UNIQUE (chat, user)
);
INSERT INTO "books" VALUES(1,1,1,'',113,'',1772800840,1772798400,0);
INSERT INTO "books" VALUES(2,-100,1,'Ann',3,'',0,0,0);
INSERT INTO "books" VALUES(3,-100,2,'Bob',3,'',0,0,0);
INSERT INTO "books" VALUES(4,3,3,'',19,'',0,0,0);
CREATE TABLE changes (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    source TEXT NOT NULL,                   -- the message or tap that made it
    meaning TEXT NOT NULL,                  -- a digest of that message, to tell real edits
    summary TEXT NOT NULL,
    mentions JSON TEXT NOT NULL,            -- name keys, so that /forget can find it
    steps JSON TEXT NOT NULL,
    own_from INTEGER NOT NULL,              -- earlier steps took back what was edited
    PRIMARY KEY (book, id)
) WITHOUT ROWID;
INSERT INTO "changes" VALUES(1,3,'change','2','sent 14bdb5945a40','Lee, waiting','["lee"]','[["people",[1],null,{}],["entries",[2],null,{"outcome":"waiting"}]]',0);
INSERT INTO "changes" VALUES(1,5,'change','3','','Your time zone is now Berlin','[]','[["settings",[4],{"timezone":null},{"timezone":"Europe/Berlin"}]]',0);
INSERT INTO "changes" VALUES(1,7,'change','4','','The wait for #jobs is now 14 days','[]','[["tags",[6],{"wait_hours":null},{"wait_hours":336}]]',0);
INSERT INTO "changes" VALUES(1,8,'change','5','','Your outlook for #jobs is now 10%','[]','[["tags",[6],{"outlook":null},{"outlook":0.1}]]',0);
INSERT INTO "changes" VALUES(1,9,'change','6','','The base rate is now 10%','[]','[["settings",[4],{"base_rate":null},{"base_rate":0.1}]]',0);
INSERT INTO "changes" VALUES(1,15,'change','7','replied cccdc9b137fa','4 entries','["sam"]','[["people",[10],null,{}],["entries",[11],null,{}],["entries",[12],null,{}],["entries",[13],null,{}],["entries",[14],null,{}]]',0);
INSERT INTO "changes" VALUES(1,16,'change','8','guess 5cc9e6690537','your 40% guess on Sam','["sam"]','[["people",[10],{"guess":null,"guessed":null},{"guess":0.4,"guessed":1772453288}]]',0);
INSERT INTO "changes" VALUES(1,18,'change','9','replied a94254693fcb','Sam, replied','["sam"]','[["entries",[17],null,{}],["entries",[17],{"guess":null},{"guess":0.4}],["people",[10],{"guess":0.4,"guessed":1772453288},{"guess":null,"guessed":null}]]',0);
INSERT INTO "changes" VALUES(1,20,'change','10','me a94254693fcb','Sam, you replied','["sam"]','[["entries",[19],null,{}]]',0);
INSERT INTO "changes" VALUES(1,21,'change','11','','Your outlook for Sam is now 70%','["sam"]','[["people",[10],{"outlook":null},{"outlook":0.7}]]',0);
INSERT INTO "changes" VALUES(1,26,'change','12','replied e89a097c1106','2 entries','["acme","globex"]','[["people",[22],null,{}],["entries",[23],null,{}],["people",[24],null,{}],["entries",[25],null,{}]]',0);
INSERT INTO "changes" VALUES(1,29,'change','13','replied 680efdf4e3e3','José, replied','["josé"]','[["people",[27],null,{}],["entries",[28],null,{}]]',0);
INSERT INTO "changes" VALUES(1,30,'change','14','','José is now Pepe','["josé","pepe"]','[["people",[27],{"name":"José","key":"josé","former_names":[]},{"name":"Pepe","key":"pepe","former_names":["José"]}]]',0);
INSERT INTO "changes" VALUES(1,33,'change','15','replied 840411a48e74','Alice, replied','["alice"]','[["people",[31],null,{}],["entries",[32],null,{}]]',0);
INSERT INTO "changes" VALUES(1,36,'change','16','replied faf74f47574a','Old, no reply','["old"]','[["people",[34],null,{}],["entries",[35],null,{}]]',0);
INSERT INTO "changes" VALUES(1,37,'change','17','','Old is archived','["old"]','[["people",[34],{"archived":false},{"archived":true}]]',0);
INSERT INTO "changes" VALUES(1,39,'change','18','invite 58b96bdd0d2c','coffee from Sam','["sam"]','[["signs",[38],null,{}],["people",[10],{"signs":{}},{"signs":{"coffee":true}}]]',0);
INSERT INTO "changes" VALUES(1,40,'change','19','invite 23f6271e8c72','netflix from Sam','["sam"]','[["people",[10],{"signs":{"coffee":true}},{"signs":{"coffee":true,"netflix":true}}]]',0);
INSERT INTO "changes" VALUES(1,42,'change','20','invite 24fae7270d9b','netflix, logged as interest','[]','[["sign_outcomes",[41],null,{}]]',0);
INSERT INTO "changes" VALUES(1,45,'change','21','sent de4ec9116deb','Kim, waiting','["kim"]','[["people",[43],null,{}],["entries",[44],null,{"outcome":"waiting"}]]',0);
INSERT INTO "changes" VALUES(1,48,'change','22','replied 8ccb1bb20877','Tom, no reply','["tom"]','[["people",[46],null,{}],["entries",[47],null,{}]]',0);
INSERT INTO "changes" VALUES(1,51,'change','22','replied 3eee9e9e067a','Tom, replied','["tom"]','[["entries",[47],{"id":47,"person":46,"time":1772454142,"outcome":"no","side":"them","tags":[],"settled":null,"sent":false,"remind_from":null,"guess":null,"batch":0,"written":null,"imported_as":null},null],["people",[46],{"id":46,"name":"Tom","key":"tom","archived":false,"outlook":null,"base_rate":null,"guess":null,"guessed":null,"signs":{},"former_names":[],"contacts":[]},null],["people",[49],null,{}],["entries",[50],null,{}]]',2);
INSERT INTO "changes" VALUES(1,54,'change','23','replied 9db573299929','Thomas, no reply','["thomas"]','[["people",[52],null,{}],["entries",[53],null,{}]]',0);
INSERT INTO "changes" VALUES(1,55,'change','','','Thomas merged into Tom','["thomas","tom"]','[["entries",[53],{"person":52},{"person":49}],["people",[52],{"id":52,"name":"Thomas","key":"thomas","archived":false,"outlook":null,"base_rate":null,"guess":null,"guessed":null,"signs":{},"former_names":[],"contacts":[]},null],["people",[49],{"former_names":[]},{"former_names":["Thomas"]}]]',0);
INSERT INTO "changes" VALUES(1,56,'change','','','deleting Tom, no reply on Mon 2 Mar','["tom"]','[["entries",[53],{"id":53,"person":49,"time":1772454203,"outcome":"no","side":"them","tags":[],"settled":null,"sent":false,"remind_from":null,"guess":null,"batch":0,"written":null,"imported_as":null},null]]',0);
INSERT INTO "changes" VALUES(1,81,'change','ZsA8cZuW','','the import of 11 entries','[]','[["batches",[58],{"live":false},{"live":true}]]',0);
INSERT INTO "changes" VALUES(1,86,'change','jIvpfVri','','the import of 1 entry','[]','[["batches",[83],{"live":false},{"live":true}],["entries",[70],{"outcome":"waiting","imported_as":"waiting"},{"outcome":"yes","imported_as":"yes"}]]',0);
INSERT INTO "changes" VALUES(1,89,'change','29','sent 8a511012f679','Max, waiting','["max"]','[["people",[87],null,{}],["entries",[88],null,{"outcome":"waiting"}]]',0);
INSERT INTO "changes" VALUES(1,90,'change','30','sent 8a511012f679','Max, follow-up','["max"]','[["entries",[88],{"remind_from":1772798461},{"remind_from":1772798522}]]',0);
INSERT INTO "changes" VALUES(1,92,'change','31','replied a79024cb6d69','Pepe, no reply','["pepe"]','[["entries",[91],null,{}]]',0);
INSERT INTO "changes" VALUES(1,95,'change','32','replied b763ed519a6a','Alcie, no reply','["alcie","alice"]','[["people",[93],null,{}],["entries",[94],null,{}]]',0);
INSERT INTO "changes" VALUES(1,97,'change','33','guess 6844c4d98e80','your 5% guess on Alicee','["alice","alicee"]','[["people",[96],null,{}],["people",[96],{"guess":null,"guessed":null},{"guess":0.05,"guessed":1772798705}]]',0);
INSERT INTO "changes" VALUES(1,98,'mistake','34','replied ddd9c40767f9','','[]','[]',0);
INSERT INTO "changes" VALUES(1,99,'mistake','35','sent ddd9c40767f9','','[]','[]',0);
INSERT INTO "changes" VALUES(1,100,'mistake','36','me ddd9c40767f9','','[]','[]',0);
INSERT INTO "changes" VALUES(1,101,'mistake','45','guess ddd9c40767f9','','[]','[]',0);
INSERT INTO "changes" VALUES(1,102,'mistake','65','replied a9b430c0c0f8','','[]','[]',0);
INSERT INTO "changes" VALUES(1,105,'mistake','66','replied 7853dd484d96','','[]','[]',0);
INSERT INTO "changes" VALUES(1,108,'mistake','68','invite 360d90e5091c','','[]','[]',0);
INSERT INTO "changes" VALUES(1,110,'change','76','replied 2523dbca019a','Sam, no reply','["sam"]','[["entries",[109],null,{}]]',0);
INSERT INTO "changes" VALUES(2,3,'change','26','replied 6ddeee6d6d48','Dave, replied','["dave"]','[["people",[1],null,{}],["entries",[2],null,{}]]',0);
INSERT INTO "changes" VALUES(3,3,'change','27','replied a6cdfe24d7e0','Dave, no reply','["dave"]','[["people",[1],null,{}],["entries",[2],null,{}]]',0);
INSERT INTO "changes" VALUES(4,11,'change','78','replied 47b9fd548866','5 entries','["bob","kim","lee","max","sam"]','[["people",[1],null,{}],["entries",[2],null,{}],["people",[3],null,{}],["entries",[4],null,{}],["people",[5],null,{}],["entries",[6],null,{}],["people",[7],null,{}],["entries",[8],null,{}],["people",[9],null,{}],["entries",[10],null,{}]]',0);
INSERT INTO "changes" VALUES(4,14,'change','80','sent a9b430c0c0f8','Sam, waiting','["sam"]','[["entries",[13],null,{"outcome":"waiting"}]]',0);
INSERT INTO "changes" VALUES(4,17,'change','81','replied 096be3b76f82','Zed, replied','["zed"]','[["people",[15],null,{}],["entries",[16],null,{}]]',0);
INSERT INTO "changes" VALUES(4,19,'change','82','guess 37f946de6ee0','your 5% guess on Zedd','["zed","zedd"]','[["people",[18],null,{}],["people",[18],{"guess":null,"guessed":null},{"guess":0.05,"guessed":1772801694}]]',0);
CREATE TABLE drafts (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    id INTEGER NOT NULL,
    made INTEGER NOT NULL,
    content JSON TEXT NOT NULL,
    PRIMARY KEY (book, id)
) WITHOUT ROWID;
INSERT INTO "drafts" VALUES(1,57,1772454325,'["ZsA8cZuW","import","file.csv",0,null,[],false]');
INSERT INTO "drafts" VALUES(1,82,1772454325,'["jIvpfVri","import","file.csv",0,null,[],false]');
INSERT INTO "drafts" VALUES(1,103,1772800657,'["","retype","replied","\"sam\" yes",1772800657,"65","replied a9b430c0c0f8"]');
INSERT INTO "drafts" VALUES(1,104,1772800657,'["","retype","replied","\"sam\" no",1772800657,"65","replied a9b430c0c0f8"]');
INSERT INTO "drafts" VALUES(1,106,1772800718,'["","retype","replied","\"zed\" yes",1772800718,"66","replied 7853dd484d96"]');
INSERT INTO "drafts" VALUES(1,107,1772800718,'["","retype","replied","\"zed\" no",1772800718,"66","replied 7853dd484d96"]');
INSERT INTO "drafts" VALUES(1,111,1772801694,'["","preview","upload.csv",0,"dmy"]');
INSERT INTO "drafts" VALUES(1,112,1772801694,'["","preview","upload.csv",0,"mdy"]');
INSERT INTO "drafts" VALUES(1,113,1772801694,'["ZGasz6V/","import","upload.csv",0,"dmy",[],false]');
CREATE TABLE entries (
    book INTEGER NOT NULL,
    id INTEGER NOT NULL,
    person INTEGER NOT NULL,
    time INTEGER NOT NULL,
    outcome TEXT NOT NULL
        CHECK (outcome = 'yes' OR outcome = 'no' OR outcome = 'waiting' OR outcome = 'skipped'),
    side TEXT NOT NULL CHECK (side = 'them' OR side = 'me'),
    tags JSON TEXT NOT NULL,
    settled INTEGER,
    sent BOOLEAN NOT NULL,                  -- opened with /sent
    remind_from INTEGER,                    -- a check-in is owed one wait after this
    guess REAL,
    batch INTEGER NOT NULL,                 -- the import it came in, or 0
    written INTEGER,                        -- its time as that file spelled it, read as UTC
    imported_as TEXT,                       -- its outcome in that file
    PRIMARY KEY (book, id),
    FOREIGN KEY (book, person) REFERENCES people
) WITHOUT ROWID;
INSERT INTO "entries" VALUES(1,2,1,1772452922,'waiting','them','[]',NULL,1,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(1,11,10,1769943600,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(1,12,10,1770116400,'yes','them','[]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(1,13,10,1770634800,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(1,14,10,1770894000,'yes','them','[]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(1,17,10,1772453349,'yes','them','[]',NULL,0,NULL,0.4,0,NULL,NULL);
INSERT INTO "entries" VALUES(1,19,10,1772453410,'yes','me','[]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(1,23,22,1767351600,'no','them','["jobs","cold"]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(1,25,24,1772453532,'yes','them','["jobs","referral"]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(1,28,27,1772453593,'yes','them','[]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(1,32,31,1772453715,'yes','them','[]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(1,35,34,1772453776,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(1,44,43,1772454081,'waiting','them','[]',NULL,1,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(1,50,49,1772454142,'yes','them','[]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(1,70,59,1768042800,'yes','them','["jobs"]',NULL,0,NULL,NULL,58,1768003200,'yes');
INSERT INTO "entries" VALUES(1,71,60,1768129200,'waiting','them','["jobs"]',NULL,0,NULL,NULL,58,1768089600,'waiting');
INSERT INTO "entries" VALUES(1,72,61,1768215600,'waiting','them','["jobs"]',NULL,0,NULL,NULL,58,1768176000,'waiting');
INSERT INTO "entries" VALUES(1,73,62,1768302000,'waiting','them','["jobs"]',NULL,0,NULL,NULL,58,1768262400,'waiting');
INSERT INTO "entries" VALUES(1,74,63,1768388400,'waiting','them','["jobs"]',NULL,0,NULL,NULL,58,1768348800,'waiting');
INSERT INTO "entries" VALUES(1,75,64,1768474800,'waiting','them','["jobs"]',NULL,0,NULL,NULL,58,1768435200,'waiting');
INSERT INTO "entries" VALUES(1,76,65,1768561200,'waiting','them','["jobs"]',NULL,0,NULL,NULL,58,1768521600,'waiting');
INSERT INTO "entries" VALUES(1,77,66,1768647600,'waiting','them','["jobs"]',NULL,0,NULL,NULL,58,1768608000,'waiting');
INSERT INTO "entries" VALUES(1,78,67,1768734000,'waiting','them','["jobs"]',NULL,0,NULL,NULL,58,1768694400,'waiting');
INSERT INTO "entries" VALUES(1,79,68,1768820400,'waiting','them','["jobs"]',NULL,0,NULL,NULL,58,1768780800,'waiting');
INSERT INTO "entries" VALUES(1,80,69,1768906800,'waiting','them','["jobs"]',NULL,0,NULL,NULL,58,1768867200,'waiting');
INSERT INTO "entries" VALUES(1,85,84,1767610800,'skipped','them','[]',NULL,0,NULL,NULL,83,1767571200,'skipped');
INSERT INTO "entries" VALUES(1,88,87,1772798461,'waiting','them','[]',NULL,1,1772798522,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(1,91,27,1772798583,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(1,94,93,1772798644,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(1,109,10,1772801328,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(2,2,1,1772454386,'yes','them','[]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(3,2,1,1772454447,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(4,2,1,1772801450,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(4,4,3,1772801450,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(4,6,5,1772801450,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(4,8,7,1772801450,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(4,10,9,1772801450,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(4,13,1,1772801572,'waiting','them','[]',NULL,1,1772801572,NULL,0,NULL,NULL);
INSERT INTO "entries" VALUES(4,16,15,1772801633,'yes','them','[]',NULL,0,NULL,NULL,0,NULL,NULL);
CREATE TABLE groups (
    chat INTEGER PRIMARY KEY,
    greeted BOOLEAN NOT NULL DEFAULT 0,
    moved_to INTEGER
);
CREATE TABLE inbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL,
    user INTEGER NOT NULL,
    body BLOB NOT NULL
);
CREATE TABLE meta (
    secret BLOB NOT NULL,                   -- seals button data
    needs_scrub BOOLEAN NOT NULL DEFAULT 0  -- erased text may linger in unused bytes
);
INSERT INTO "meta" VALUES(X'0BB61683D2A37ED31D7987295D9209F509EE349392541391702445A16C7D2919',0);
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL,
    user INTEGER NOT NULL,
    body BLOB NOT NULL
);
CREATE TABLE people (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    key TEXT NOT NULL,                      -- what all spellings of the name share
    archived BOOLEAN NOT NULL,
    outlook REAL,
    base_rate REAL,
    guess REAL,                             -- moves to the first outcome known after...
    guessed INTEGER,                        -- ...this time
    signs JSON TEXT NOT NULL,
    former_names JSON TEXT NOT NULL,
    contacts JSON TEXT NOT NULL,
    PRIMARY KEY (book, id),
    UNIQUE (book, key)
) WITHOUT ROWID;
INSERT INTO "people" VALUES(1,1,'Lee','lee',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,10,'Sam','sam',0,0.7,NULL,NULL,NULL,'{"coffee":true,"netflix":true}','[]','[]');
INSERT INTO "people" VALUES(1,22,'Acme','acme',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,24,'Globex','globex',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,27,'Pepe','pepe',0,NULL,NULL,NULL,NULL,'{}','["José"]','[]');
INSERT INTO "people" VALUES(1,31,'Alice','alice',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,34,'Old','old',1,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,43,'Kim','kim',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,49,'Tom','tom',0,NULL,NULL,NULL,NULL,'{}','["Thomas"]','[]');
INSERT INTO "people" VALUES(1,59,'Firm 0','firm 0',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,60,'Firm 1','firm 1',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,61,'Firm 2','firm 2',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,62,'Firm 3','firm 3',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,63,'Firm 4','firm 4',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,64,'Firm 5','firm 5',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,65,'Firm 6','firm 6',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,66,'Firm 7','firm 7',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,67,'Firm 8','firm 8',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,68,'Firm 9','firm 9',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,69,'Firm 10','firm 10',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,84,'=1+1','=1+1',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,87,'Max','max',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,93,'Alcie','alcie',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,96,'Alicee','alicee',0,NULL,NULL,0.05,1772798705,'{}','[]','[]');
INSERT INTO "people" VALUES(2,1,'Dave','dave',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(3,1,'Dave','dave',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(4,1,'Sam','sam',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(4,3,'Bob','bob',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(4,5,'Kim','kim',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(4,7,'Lee','lee',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(4,9,'Max','max',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(4,15,'Zed','zed',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(4,18,'Zedd','zedd',0,NULL,NULL,0.05,1772801694,'{}','[]','[]');
CREATE TABLE seen (
    bot INTEGER NOT NULL,
    update_id INTEGER NOT NULL,
    mark TEXT NOT NULL,                     -- tells apart two updates when ids start again
    received INTEGER NOT NULL,
    PRIMARY KEY (bot, update_id, mark)
) WITHOUT ROWID;
CREATE TABLE settings (
    book INTEGER PRIMARY KEY REFERENCES books ON DELETE CASCADE,
    id INTEGER NOT NULL,
    timezone TEXT,
    date_order TEXT CHECK (date_order IN ('dmy', 'mdy')),
    wait_hours INTEGER,
    checkins BOOLEAN,
    outlook REAL,
    base_rate REAL,
    outlook_offered BOOLEAN
);
INSERT INTO "settings" VALUES(1,4,'Europe/Berlin',NULL,NULL,NULL,NULL,0.1,1);
INSERT INTO "settings" VALUES(4,12,NULL,NULL,NULL,NULL,NULL,NULL,1);
CREATE TABLE sign_outcomes (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    id INTEGER NOT NULL,
    sign TEXT NOT NULL,
    time INTEGER NOT NULL,
    interested BOOLEAN NOT NULL,
    PRIMARY KEY (book, id)
) WITHOUT ROWID;
INSERT INTO "sign_outcomes" VALUES(1,41,'netflix',1772454020,1);
CREATE TABLE signs (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    if_interested REAL NOT NULL,
    if_not REAL NOT NULL,
    PRIMARY KEY (book, id),
    UNIQUE (book, name)
) WITHOUT ROWID;
INSERT INTO "signs" VALUES(1,38,'coffee',0.7,0.4);
CREATE TABLE sponsors (
    chat INTEGER NOT NULL,
    user INTEGER NOT NULL,
    PRIMARY KEY (chat, user)
) WITHOUT ROWID;
INSERT INTO "sponsors" VALUES(-100,1);
INSERT INTO "sponsors" VALUES(-100,2);
ANALYZE "sqlite_master";
INSERT INTO "sqlite_stat1" VALUES('entries','entries','1000000 10000 1');
INSERT INTO "sqlite_stat1" VALUES('entries','entries_by_person','1000000 10000 50 1');
CREATE TABLE tags (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    outlook REAL,
    wait_hours INTEGER,
    PRIMARY KEY (book, id),
    UNIQUE (book, name)
) WITHOUT ROWID;
INSERT INTO "tags" VALUES(1,6,'jobs',0.1,336);
CREATE TABLE tallies (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    subject NOT NULL,                       -- a person's id, or a tag
    side TEXT NOT NULL,
    outcome TEXT NOT NULL,
    batch INTEGER NOT NULL,
    n INTEGER NOT NULL,
    PRIMARY KEY (book, subject, side, outcome, batch)
) WITHOUT ROWID;
INSERT INTO "tallies" VALUES(1,1,'them','waiting',0,1);
INSERT INTO "tallies" VALUES(1,10,'me','yes',0,1);
INSERT INTO "tallies" VALUES(1,10,'them','no',0,3);
INSERT INTO "tallies" VALUES(1,10,'them','yes',0,3);
INSERT INTO "tallies" VALUES(1,22,'them','no',0,1);
INSERT INTO "tallies" VALUES(1,24,'them','yes',0,1);
INSERT INTO "tallies" VALUES(1,27,'them','no',0,1);
INSERT INTO "tallies" VALUES(1,27,'them','yes',0,1);
INSERT INTO "tallies" VALUES(1,31,'them','yes',0,1);
INSERT INTO "tallies" VALUES(1,34,'them','no',0,1);
INSERT INTO "tallies" VALUES(1,43,'them','waiting',0,1);
INSERT INTO "tallies" VALUES(1,46,'them','no',0,0);
INSERT INTO "tallies" VALUES(1,49,'them','no',0,0);
INSERT INTO "tallies" VALUES(1,49,'them','yes',0,1);
INSERT INTO "tallies" VALUES(1,52,'them','no',0,0);
INSERT INTO "tallies" VALUES(1,59,'them','waiting',58,0);
INSERT INTO "tallies" VALUES(1,59,'them','yes',58,1);
INSERT INTO "tallies" VALUES(1,60,'them','waiting',58,1);
INSERT INTO "tallies" VALUES(1,61,'them','waiting',58,1);
INSERT INTO "tallies" VALUES(1,62,'them','waiting',58,1);
INSERT INTO "tallies" VALUES(1,63,'them','waiting',58,1);
INSERT INTO "tallies" VALUES(1,64,'them','waiting',58,1);
INSERT INTO "tallies" VALUES(1,65,'them','waiting',58,1);
INSERT INTO "tallies" VALUES(1,66,'them','waiting',58,1);
INSERT INTO "tallies" VALUES(1,67,'them','waiting',58,1);
INSERT INTO "tallies" VALUES(1,68,'them','waiting',58,1);
INSERT INTO "tallies" VALUES(1,69,'them','waiting',58,1);
INSERT INTO "tallies" VALUES(1,84,'them','skipped',83,1);
INSERT INTO "tallies" VALUES(1,87,'them','waiting',0,1);
INSERT INTO "tallies" VALUES(1,93,'them','no',0,1);
INSERT INTO "tallies" VALUES(1,'cold','them','no',0,1);
INSERT INTO "tallies" VALUES(1,'jobs','them','no',0,1);
INSERT INTO "tallies" VALUES(1,'jobs','them','waiting',58,10);
INSERT INTO "tallies" VALUES(1,'jobs','them','yes',0,1);
INSERT INTO "tallies" VALUES(1,'jobs','them','yes',58,1);
INSERT INTO "tallies" VALUES(1,'referral','them','yes',0,1);
INSERT INTO "tallies" VALUES(2,1,'them','yes',0,1);
INSERT INTO "tallies" VALUES(3,1,'them','no',0,1);
INSERT INTO "tallies" VALUES(4,1,'them','no',0,1);
INSERT INTO "tallies" VALUES(4,1,'them','waiting',0,1);
INSERT INTO "tallies" VALUES(4,3,'them','no',0,1);
INSERT INTO "tallies" VALUES(4,5,'them','no',0,1);
INSERT INTO "tallies" VALUES(4,7,'them','no',0,1);
INSERT INTO "tallies" VALUES(4,9,'them','no',0,1);
INSERT INTO "tallies" VALUES(4,15,'them','yes',0,1);
CREATE INDEX entries_by_person ON entries (book, person, time);
CREATE INDEX entries_waiting ON entries (book, person, time) WHERE outcome = 'waiting';
CREATE INDEX entries_sent ON entries (book, time) WHERE sent;
CREATE INDEX entries_to_remind ON entries (book, remind_from)
    WHERE outcome = 'waiting' AND remind_from IS NOT NULL;
CREATE INDEX outcomes_by_person ON entries (book, person, coalesce(settled, time))
    WHERE side = 'them' AND (outcome = 'yes' OR outcome = 'no');
CREATE INDEX outcomes_by_book ON entries (book, coalesce(settled, time))
    WHERE side = 'them' AND (outcome = 'yes' OR outcome = 'no');
CREATE VIEW live_entries AS SELECT * FROM entries e
    WHERE batch = 0 OR (SELECT live FROM batches b WHERE b.book = e.book AND b.id = e.batch);
CREATE VIEW live_tallies AS SELECT * FROM tallies t
    WHERE n > 0
    AND (batch = 0 OR (SELECT live FROM batches b WHERE b.book = t.book AND b.id = t.batch));
CREATE VIEW counting (book, person, tags, side, outcome, batch, n) AS SELECT 0, 0, 0, 0, 0, 0, 0;
CREATE TRIGGER count_person INSTEAD OF INSERT ON counting BEGIN
    INSERT INTO tallies VALUES (new.book, new.person, new.side, new.outcome, new.batch, new.n)
    ON CONFLICT DO UPDATE SET n = n + excluded.n;
END;
CREATE TRIGGER count_tags INSTEAD OF INSERT ON counting WHEN new.tags != '[]' BEGIN
    INSERT INTO tallies
    SELECT new.book, value, new.side, new.outcome, new.batch, new.n FROM json_each(new.tags)
    WHERE true ON CONFLICT DO UPDATE SET n = n + excluded.n;
END;
CREATE TRIGGER entry_added AFTER INSERT ON entries BEGIN
    INSERT INTO counting VALUES (new.book, new.person, new.tags, new.side, new.outcome, new.batch, 1);
END;
CREATE TRIGGER entry_removed AFTER DELETE ON entries BEGIN
    INSERT INTO counting VALUES (old.book, old.person, old.tags, old.side, old.outcome, old.batch, -1);
END;
CREATE TRIGGER entry_changed AFTER UPDATE OF person, tags, side, outcome, batch ON entries BEGIN
    INSERT INTO counting VALUES (old.book, old.person, old.tags, old.side, old.outcome, old.batch, -1);
    INSERT INTO counting VALUES (new.book, new.person, new.tags, new.side, new.outcome, new.batch, 1);
END;
CREATE INDEX changes_by_source ON changes (book, source);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('books',4);
COMMIT;
PRAGMA application_id = 1751278443;
PRAGMA user_version = 1;
