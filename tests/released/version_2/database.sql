-- A filled database, as version 2 wrote it. Never edit this file.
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
INSERT INTO "batches" VALUES(4,14,18,1,0);
CREATE TABLE books (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL,
    user INTEGER NOT NULL,
    user_name TEXT NOT NULL DEFAULT '',     -- kept in groups only, for /together
    last_id INTEGER NOT NULL DEFAULT 0,     -- a book numbers all its own rows
    prompt TEXT NOT NULL DEFAULT '',        -- the command that plain text would complete
    prompted INTEGER NOT NULL DEFAULT 0,
    checked_in INTEGER NOT NULL DEFAULT 0,
    paused BOOLEAN NOT NULL DEFAULT 0, moving_from INTEGER NOT NULL DEFAULT 0, ignored INTEGER NOT NULL DEFAULT 0, looked INTEGER NOT NULL DEFAULT 0, auto TEXT NOT NULL DEFAULT '', auto_since INTEGER NOT NULL DEFAULT 0,      -- the user has blocked the bot
    UNIQUE (chat, user)
);
INSERT INTO "books" VALUES(1,1,1,'',145,'',1772802548,1772798400,0,0,0,0,'',0);
INSERT INTO "books" VALUES(2,-100,1,'Ann',9,'',0,0,0,0,0,0,'',0);
INSERT INTO "books" VALUES(3,-100,2,'Bob',7,'',0,0,0,0,0,0,'',0);
INSERT INTO "books" VALUES(4,2,2,'',20,'',0,0,0,0,0,0,'on',1772555796);
INSERT INTO "books" VALUES(5,3,3,'',19,'',1772801816,0,0,0,0,0,'',0);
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
INSERT INTO "changes" VALUES(1,5,'change','3','','changing your time zone to Berlin','[]','[["settings",[4],{"timezone":null},{"timezone":"Europe/Berlin"}]]',0);
INSERT INTO "changes" VALUES(1,7,'change','4','','the change to the wait','[]','[["tags",[6],{"wait_hours":null},{"wait_hours":336}]]',0);
INSERT INTO "changes" VALUES(1,8,'change','5','','the change to your outlook for #jobs','[]','[["tags",[6],{"outlook":null},{"outlook":0.1}]]',0);
INSERT INTO "changes" VALUES(1,9,'change','6','','the change to the base rate','[]','[["settings",[4],{"base_rate":null},{"base_rate":0.1}]]',0);
INSERT INTO "changes" VALUES(1,15,'change','7','replied cccdc9b137fa','4 entries','["sam"]','[["people",[10],null,{}],["entries",[11],null,{}],["entries",[12],null,{}],["entries",[13],null,{}],["entries",[14],null,{}]]',0);
INSERT INTO "changes" VALUES(1,16,'change','8','guess 5cc9e6690537','your 40% guess on Sam','["sam"]','[["people",[10],{"guess":null,"guessed":null},{"guess":0.4,"guessed":1772453288}]]',0);
INSERT INTO "changes" VALUES(1,18,'change','9','replied a94254693fcb','Sam, replied','["sam"]','[["entries",[17],null,{}],["entries",[17],{"guess":null},{"guess":0.4}],["people",[10],{"guess":0.4,"guessed":1772453288},{"guess":null,"guessed":null}]]',0);
INSERT INTO "changes" VALUES(1,20,'change','10','me a94254693fcb','Sam, you replied','["sam"]','[["entries",[19],null,{}]]',0);
INSERT INTO "changes" VALUES(1,21,'change','11','','the change to your outlook for Sam','["sam"]','[["people",[10],{"outlook":null},{"outlook":0.7}]]',0);
INSERT INTO "changes" VALUES(1,26,'change','12','replied e89a097c1106','2 entries','["acme","globex"]','[["people",[22],null,{}],["entries",[23],null,{}],["people",[24],null,{}],["entries",[25],null,{}]]',0);
INSERT INTO "changes" VALUES(1,29,'change','13','replied 680efdf4e3e3','José, replied','["josé"]','[["people",[27],null,{}],["entries",[28],null,{}]]',0);
INSERT INTO "changes" VALUES(1,30,'change','14','','renaming José to Pepe','["josé","pepe"]','[["people",[27],{"name":"José","key":"josé","former_names":[]},{"name":"Pepe","key":"pepe","former_names":["José"]}]]',0);
INSERT INTO "changes" VALUES(1,33,'change','15','replied 840411a48e74','Alice, replied','["alice"]','[["people",[31],null,{}],["entries",[32],null,{}]]',0);
INSERT INTO "changes" VALUES(1,36,'change','16','replied faf74f47574a','Old, no reply','["old"]','[["people",[34],null,{}],["entries",[35],null,{}]]',0);
INSERT INTO "changes" VALUES(1,37,'change','17','','archiving Old','["old"]','[["people",[34],{"archived":false},{"archived":true}]]',0);
INSERT INTO "changes" VALUES(1,39,'change','18','invite 58b96bdd0d2c','coffee from Sam','["sam"]','[["signs",[38],null,{}],["people",[10],{"signs":{}},{"signs":{"coffee":true}}]]',0);
INSERT INTO "changes" VALUES(1,40,'change','19','invite 23f6271e8c72','netflix from Sam','["sam"]','[["people",[10],{"signs":{"coffee":true}},{"signs":{"coffee":true,"netflix":true}}]]',0);
INSERT INTO "changes" VALUES(1,42,'change','20','invite 24fae7270d9b','netflix, logged as interest','[]','[["sign_outcomes",[41],null,{}]]',0);
INSERT INTO "changes" VALUES(1,45,'change','21','sent de4ec9116deb','Kim, waiting','["kim"]','[["people",[43],null,{}],["entries",[44],null,{"outcome":"waiting"}]]',0);
INSERT INTO "changes" VALUES(1,48,'change','22','replied 8ccb1bb20877','Tom, no reply','["tom"]','[["people",[46],null,{}],["entries",[47],null,{}]]',0);
INSERT INTO "changes" VALUES(1,51,'change','22','replied 3eee9e9e067a','Tom, replied','["tom"]','[["entries",[47],{"id":47,"person":46,"time":1772454142,"outcome":"no","side":"them","tags":[],"settled":null,"sent":false,"remind_from":null,"guess":null,"batch":0,"written":null,"imported_as":null,"follow_ups":[],"zone":null,"news":null,"note":"","seen":false,"exact":false,"bet":null},null],["people",[46],{"id":46,"name":"Tom","key":"tom","archived":false,"outlook":null,"base_rate":null,"guess":null,"guessed":null,"signs":{},"former_names":[],"contacts":[]},null],["people",[49],null,{}],["entries",[50],null,{}]]',2);
INSERT INTO "changes" VALUES(1,54,'change','23','replied 9db573299929','Thomas, no reply','["thomas"]','[["people",[52],null,{}],["entries",[53],null,{}]]',0);
INSERT INTO "changes" VALUES(1,55,'change','','','merging Thomas into Tom','["thomas","tom"]','[["entries",[53],{"person":52},{"person":49}],["people",[52],{"id":52,"name":"Thomas","key":"thomas","archived":false,"outlook":null,"base_rate":null,"guess":null,"guessed":null,"signs":{},"former_names":[],"contacts":[]},null],["people",[49],{"former_names":[]},{"former_names":["Thomas"]}]]',0);
INSERT INTO "changes" VALUES(1,56,'change','','','deleting Tom, no reply on Mon 2 Mar','["tom"]','[["entries",[53],{"id":53,"person":49,"time":1772454203,"outcome":"no","side":"them","tags":[],"settled":null,"sent":false,"remind_from":null,"guess":null,"batch":0,"written":null,"imported_as":null,"follow_ups":[],"zone":null,"news":null,"note":"","seen":false,"exact":false,"bet":null},null]]',0);
INSERT INTO "changes" VALUES(1,81,'change','sL37+yl9','','the import of 11 entries','[]','[["batches",[58],{"live":false},{"live":true}]]',0);
INSERT INTO "changes" VALUES(1,86,'change','VVAQFN9B','','the import of 1 entry','[]','[["batches",[83],{"live":false},{"live":true}]]',0);
INSERT INTO "changes" VALUES(1,89,'change','29','replied 17ee62bca126','Initech, replied, bad news','["initech"]','[["people",[87],null,{}],["entries",[88],null,{}]]',0);
INSERT INTO "changes" VALUES(1,92,'change','30','replied 1dd56d05b6c1','Hooli, replied, good news','["hooli"]','[["people",[90],null,{}],["entries",[91],null,{}]]',0);
INSERT INTO "changes" VALUES(1,95,'change','38','sent 8a511012f679','Max, waiting','["max"]','[["people",[93],null,{}],["entries",[94],null,{"outcome":"waiting"}]]',0);
INSERT INTO "changes" VALUES(1,96,'change','39','sent 8a511012f679','Max, follow-up','["max"]','[["entries",[94],{"follow_ups":[]},{"follow_ups":[1772798522]}]]',0);
INSERT INTO "changes" VALUES(1,99,'change','40','replied a79024cb6d69','Pepe, no reply','["pepe"]','[["entries",[98],null,{}]]',0);
INSERT INTO "changes" VALUES(1,102,'change','41','replied b763ed519a6a','Alcie, no reply','["alcie","alice"]','[["people",[100],null,{}],["entries",[101],null,{}]]',0);
INSERT INTO "changes" VALUES(1,105,'change','42','replied aaef2f3fe238','Wayne, no reply','["wayne"]','[["people",[103],null,{}],["entries",[104],null,{}]]',0);
INSERT INTO "changes" VALUES(1,109,'change','43','sent 76124bdc974f','Stark, waiting','["stark"]','[["people",[107],null,{}],["entries",[108],null,{"outcome":"waiting"}]]',0);
INSERT INTO "changes" VALUES(1,110,'change','45','said:sent 81b66e524c3f','Stark, follow-up','["stark"]','[["entries",[108],{"follow_ups":[]},{"follow_ups":[1772798888]}]]',0);
INSERT INTO "changes" VALUES(1,114,'change','46','guess 6844c4d98e80','your 5% guess on Alicee','["alice","alicee"]','[["people",[113],null,{}],["people",[113],{"guess":null,"guessed":null},{"guess":0.05,"guessed":1772798949}]]',0);
INSERT INTO "changes" VALUES(1,115,'mistake','47','replied ddd9c40767f9','','[]','[]',0);
INSERT INTO "changes" VALUES(1,116,'mistake','48','sent ddd9c40767f9','','[]','[]',0);
INSERT INTO "changes" VALUES(1,117,'mistake','49','me ddd9c40767f9','','[]','[]',0);
INSERT INTO "changes" VALUES(1,118,'mistake','58','guess ddd9c40767f9','','[]','[]',0);
INSERT INTO "changes" VALUES(1,119,'mistake','78','replied a9b430c0c0f8','','[]','[]',0);
INSERT INTO "changes" VALUES(1,122,'mistake','79','replied 7853dd484d96','','[]','[]',0);
INSERT INTO "changes" VALUES(1,126,'mistake','81','invite 360d90e5091c','','[]','[]',0);
INSERT INTO "changes" VALUES(1,131,'change','89','replied 2523dbca019a','Sam, no reply','["sam"]','[["entries",[130],null,{}]]',0);
INSERT INTO "changes" VALUES(1,132,'mistake','101','said:sent cbcd667d02c2','','[]','[]',0);
INSERT INTO "changes" VALUES(1,135,'mistake','105','invite 360d90e5091c','','[]','[]',0);
INSERT INTO "changes" VALUES(2,3,'change','26','replied 6ddeee6d6d48','Dave, replied','["dave"]','[["people",[1],null,{}],["entries",[2],null,{}]]',0);
INSERT INTO "changes" VALUES(2,6,'change','31','sent 65ed8be716c9','Erin, waiting','["erin"]','[["people",[4],null,{}],["entries",[5],null,{"outcome":"waiting"}]]',0);
INSERT INTO "changes" VALUES(2,7,'change','32','replied 5f3ba3de2f92','Erin, replied','["erin"]','[["entries",[5],{"outcome":"waiting","settled":null},{"outcome":"yes","settled":1772454752}]]',0);
INSERT INTO "changes" VALUES(3,3,'change','27','replied a6cdfe24d7e0','Dave, no reply','["dave"]','[["people",[1],null,{}],["entries",[2],null,{}]]',0);
INSERT INTO "changes" VALUES(3,7,'change','33','sent b1f8403cebe8','Fay, waiting','["fay"]','[["people",[5],null,{}],["entries",[6],null,{"outcome":"waiting"}]]',0);
INSERT INTO "changes" VALUES(4,3,'change','35','replied 57ee5b033806','Lee, replied','["lee"]','[["people",[1],null,{}],["entries",[2],null,{}]]',0);
INSERT INTO "changes" VALUES(4,20,'change','SIlI8MJW','','the import of 3 entries','[]','[["batches",[14],{"live":false},{"live":true}],["chats",[19],null,{}]]',0);
INSERT INTO "changes" VALUES(5,11,'change','91','replied 47b9fd548866','5 entries','["bob","kim","lee","max","sam"]','[["people",[1],null,{}],["entries",[2],null,{}],["people",[3],null,{}],["entries",[4],null,{}],["people",[5],null,{}],["entries",[6],null,{}],["people",[7],null,{}],["entries",[8],null,{}],["people",[9],null,{}],["entries",[10],null,{}]]',0);
INSERT INTO "changes" VALUES(5,14,'change','93','sent a9b430c0c0f8','Sam, waiting','["sam"]','[["entries",[13],null,{"outcome":"waiting"}]]',0);
INSERT INTO "changes" VALUES(5,17,'change','94','replied 096be3b76f82','Zed, replied','["zed"]','[["people",[15],null,{}],["entries",[16],null,{}]]',0);
INSERT INTO "changes" VALUES(5,19,'change','95','guess 37f946de6ee0','your 5% guess on Zedd','["zed","zedd"]','[["people",[18],null,{}],["people",[18],{"guess":null,"guessed":null},{"guess":0.05,"guessed":1772801938}]]',0);
CREATE TABLE chats (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    id INTEGER NOT NULL,
    contact NOT NULL,
    timeline JSON TEXT NOT NULL,
    lookalike INTEGER NOT NULL,  -- a person who may be the same, until the user says
    PRIMARY KEY (book, id),
    UNIQUE (book, contact)
) WITHOUT ROWID;
INSERT INTO "chats" VALUES(4,6,7,'{"opening":[[1772458535,"them"],[1772462135,"me"],[1772555735,"them"]],"last":1772555735,"attempt":[1772555735,"them","waiting",null],"turn":1772555735,"turns":[[1772462135,3600]]}',1);
INSERT INTO "chats" VALUES(4,9,8,'{"opening":[[1772465735,"me"],[1772555735,"them"],[1772559396,"them"]],"last":1772559396,"turn":1772559396,"gaps":[1772559396]}',0);
INSERT INTO "chats" VALUES(4,19,'whatsapp:vic','{"opening":[[1770976800,"them"],[1770978600,"me"],[1771578000,"them"],[1772010000,"me"]],"last":1772010000,"attempt":[1772010000,"me","waiting",null],"turns":[[1770978600,1800],[1771750800,null]],"ends_in_file":true}',0);
CREATE TABLE connections (id TEXT PRIMARY KEY, user INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE contacts (
    book INTEGER NOT NULL,
    contact NOT NULL,
    person INTEGER NOT NULL,
    PRIMARY KEY (book, contact, person)
) WITHOUT ROWID;
INSERT INTO "contacts" VALUES(4,7,4);
INSERT INTO "contacts" VALUES(4,8,7);
INSERT INTO "contacts" VALUES(4,'whatsapp:vic',15);
CREATE TABLE drafts (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    id INTEGER NOT NULL,
    made INTEGER NOT NULL,
    content JSON TEXT NOT NULL,
    PRIMARY KEY (book, id)
) WITHOUT ROWID;
INSERT INTO "drafts" VALUES(1,57,1772454325,'["sL37+yl9","import","file.csv",0,null,[],false,{},"file.csv"]');
INSERT INTO "drafts" VALUES(1,82,1772454325,'["VVAQFN9B","import","file.csv",0,null,[],false,{},"file.csv"]');
INSERT INTO "drafts" VALUES(1,97,1772798522,'["/j0pau5F","new_attempt",93,96,1772798522,[],null,"them",0,false,null,""]');
INSERT INTO "drafts" VALUES(1,106,1772798705,'["7eJAu74X","retag",105,1772798705,[{"name":"Wayne","answer":"no","when":null,"tags":["jobs"],"attempt":0,"news":null,"note":"","follow_up":false}],"them"]');
INSERT INTO "drafts" VALUES(1,111,1772798888,'["KF5TM7tG","new_attempt",107,110,1772798888,[],null,"them",0,false,null,""]');
INSERT INTO "drafts" VALUES(1,112,1772798888,'["","confirm_edit",["sent",1772798888,"45","said:sent d414d2d8fdc9"],"\"zora\"",110]');
INSERT INTO "drafts" VALUES(1,120,1772800901,'["","retype","replied","\"sam\" yes",1772800901,"78","replied a9b430c0c0f8"]');
INSERT INTO "drafts" VALUES(1,121,1772800901,'["","retype","replied","\"sam\" no",1772800901,"78","replied a9b430c0c0f8"]');
INSERT INTO "drafts" VALUES(1,123,1772800962,'["","retype","replied","\"zed\" yes",1772800962,"79","replied 7853dd484d96"]');
INSERT INTO "drafts" VALUES(1,124,1772800962,'["","retype","replied","\"zed\" no",1772800962,"79","replied 7853dd484d96"]');
INSERT INTO "drafts" VALUES(1,127,1772801084,'["","sign_if_not",["invite",1772801084,"81","invite 360d90e5091c"],"wink","wink 10%",""]');
INSERT INTO "drafts" VALUES(1,128,1772801084,'["","sign_if_not",["invite",1772801084,"81","invite 360d90e5091c"],"wink","wink 50%",""]');
INSERT INTO "drafts" VALUES(1,129,1772801084,'["","sign_if_not",["invite",1772801084,"81","invite 360d90e5091c"],"wink","wink 90%",""]');
INSERT INTO "drafts" VALUES(1,133,1772802304,'["","retype","sent","\"yara\"",1772802304,"101","said:sent cbcd667d02c2"]');
INSERT INTO "drafts" VALUES(1,136,1772802548,'["","sign_if_not",["invite",1772802548,"105","invite 360d90e5091c"],"wink","wink 10%",""]');
INSERT INTO "drafts" VALUES(1,137,1772802548,'["","sign_if_not",["invite",1772802548,"105","invite 360d90e5091c"],"wink","wink 50%",""]');
INSERT INTO "drafts" VALUES(1,138,1772802548,'["","sign_if_not",["invite",1772802548,"105","invite 360d90e5091c"],"wink","wink 90%",""]');
INSERT INTO "drafts" VALUES(1,139,1772802548,'["","retype","invite","wink 10% 10%",1772802548,"105","invite 360d90e5091c"]');
INSERT INTO "drafts" VALUES(1,140,1772802548,'["","retype","invite","wink 10% 50%",1772802548,"105","invite 360d90e5091c"]');
INSERT INTO "drafts" VALUES(1,141,1772802548,'["","retype","invite","wink 10% 90%",1772802548,"105","invite 360d90e5091c"]');
INSERT INTO "drafts" VALUES(1,142,1772802548,'["uJcv2TVq","statements",["replied",1772802548,"",""],[{"name":"Sam","answer":"yes","when":{"time":1772802548,"latest":1772802548,"zone":null},"tags":[],"attempt":0,"news":null,"note":"","follow_up":false}],"them"]');
INSERT INTO "drafts" VALUES(1,143,1772802548,'["","preview","upload.csv",0,null,{"date_order":"dmy"},"upload.csv"]');
INSERT INTO "drafts" VALUES(1,144,1772802548,'["","preview","upload.csv",0,null,{"date_order":"mdy"},"upload.csv"]');
INSERT INTO "drafts" VALUES(1,145,1772802548,'["tRIlyvR9","import","upload.csv",0,null,[],false,{"date_order":"dmy"},"upload.csv"]');
INSERT INTO "drafts" VALUES(2,8,1772454752,'["GhnnuHmG","new_attempt",4,7,1772454752,[],"yes","them",0,false,null,""]');
INSERT INTO "drafts" VALUES(4,11,1772559396,'["","preview","WhatsApp Chat with Vic.txt",0,null,{"me":"Bob"},"WhatsApp Chat with Vic.txt"]');
INSERT INTO "drafts" VALUES(4,12,1772559396,'["","preview","WhatsApp Chat with Vic.txt",0,null,{"me":"Vic"},"WhatsApp Chat with Vic.txt"]');
INSERT INTO "drafts" VALUES(4,13,1772559396,'["SIlI8MJW","import","WhatsApp Chat with Vic.txt",0,null,[],false,{"me":"Bob"},"WhatsApp Chat with Vic.txt"]');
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
    imported_as TEXT, follow_ups JSON TEXT NOT NULL DEFAULT '[]', zone TEXT, news TEXT CHECK (news = 'good' OR news = 'bad'), note TEXT NOT NULL DEFAULT '', due INTEGER NOT NULL DEFAULT 0, ended BOOLEAN NOT NULL DEFAULT 0, state TEXT AS (CASE
    WHEN outcome = 'waiting' AND ended THEN 'overdue'
    WHEN outcome = 'waiting' OR outcome = 'skipped' THEN outcome
    ELSE iif(sent AND due AND NOT ended, 'early ', '') || iif(outcome = 'no', 'no', coalesce(news, 'yes'))
END), known INTEGER AS (CASE
    WHEN outcome = 'waiting' AND ended THEN due
    WHEN outcome = 'no' AND due THEN min(coalesce(settled, time), due)
    WHEN outcome = 'yes' OR outcome = 'no' THEN coalesce(settled, time)
END), seen BOOLEAN NOT NULL DEFAULT 0, exact BOOLEAN NOT NULL DEFAULT 0, bet JSON TEXT,                       -- its outcome in that file
    PRIMARY KEY (book, id),
    FOREIGN KEY (book, person) REFERENCES people
) WITHOUT ROWID;
INSERT INTO "entries" VALUES(1,2,1,1772452922,'waiting','them','[]',NULL,1,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',1772625722,1,0,0,NULL);
INSERT INTO "entries" VALUES(1,11,10,1769943600,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]','Europe/Berlin',NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(1,12,10,1770116400,'yes','them','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]','Europe/Berlin',NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(1,13,10,1770634800,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]','Europe/Berlin',NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(1,14,10,1770894000,'yes','them','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]','Europe/Berlin',NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(1,17,10,1772453349,'yes','them','[]',NULL,0,NULL,0.4,0,NULL,NULL,'[]',NULL,NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(1,19,10,1772453410,'yes','me','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(1,23,22,1767351600,'no','them','["jobs","cold"]',NULL,0,NULL,NULL,0,NULL,NULL,'[]','Europe/Berlin',NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(1,25,24,1772453532,'yes','them','["jobs","referral"]',NULL,0,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(1,28,27,1772453593,'yes','them','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(1,32,31,1772453715,'yes','them','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(1,35,34,1772453776,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(1,44,43,1772454081,'waiting','them','[]',NULL,1,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',1772626881,1,0,0,NULL);
INSERT INTO "entries" VALUES(1,50,49,1772454142,'yes','them','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(1,70,59,1768042800,'yes','them','["jobs"]',NULL,0,NULL,NULL,58,1768003200,'yes','[]',NULL,NULL,'',1769252400,1,0,0,NULL);
INSERT INTO "entries" VALUES(1,71,60,1768129200,'waiting','them','["jobs"]',NULL,0,NULL,NULL,58,1768089600,'waiting','[]',NULL,NULL,'',1769338800,1,0,0,NULL);
INSERT INTO "entries" VALUES(1,72,61,1768215600,'waiting','them','["jobs"]',NULL,0,NULL,NULL,58,1768176000,'waiting','[]',NULL,NULL,'',1769425200,1,0,0,NULL);
INSERT INTO "entries" VALUES(1,73,62,1768302000,'waiting','them','["jobs"]',NULL,0,NULL,NULL,58,1768262400,'waiting','[]',NULL,NULL,'',1769511600,1,0,0,NULL);
INSERT INTO "entries" VALUES(1,74,63,1768388400,'waiting','them','["jobs"]',NULL,0,NULL,NULL,58,1768348800,'waiting','[]',NULL,NULL,'',1769598000,1,0,0,NULL);
INSERT INTO "entries" VALUES(1,75,64,1768474800,'waiting','them','["jobs"]',NULL,0,NULL,NULL,58,1768435200,'waiting','[]',NULL,NULL,'',1769684400,1,0,0,NULL);
INSERT INTO "entries" VALUES(1,76,65,1768561200,'waiting','them','["jobs"]',NULL,0,NULL,NULL,58,1768521600,'waiting','[]',NULL,NULL,'',1769770800,1,0,0,NULL);
INSERT INTO "entries" VALUES(1,77,66,1768647600,'waiting','them','["jobs"]',NULL,0,NULL,NULL,58,1768608000,'waiting','[]',NULL,NULL,'',1769857200,1,0,0,NULL);
INSERT INTO "entries" VALUES(1,78,67,1768734000,'waiting','them','["jobs"]',NULL,0,NULL,NULL,58,1768694400,'waiting','[]',NULL,NULL,'',1769943600,1,0,0,NULL);
INSERT INTO "entries" VALUES(1,79,68,1768820400,'waiting','them','["jobs"]',NULL,0,NULL,NULL,58,1768780800,'waiting','[]',NULL,NULL,'',1770030000,1,0,0,NULL);
INSERT INTO "entries" VALUES(1,80,69,1768906800,'waiting','them','["jobs"]',NULL,0,NULL,NULL,58,1768867200,'waiting','[]',NULL,NULL,'',1770116400,1,0,0,NULL);
INSERT INTO "entries" VALUES(1,85,84,1767610800,'skipped','them','[]',NULL,0,NULL,NULL,83,1767571200,'skipped','[]',NULL,NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(1,88,87,1771585200,'yes','them','["jobs"]',NULL,0,NULL,NULL,0,NULL,NULL,'[]','Europe/Berlin','bad','backend role',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(1,91,90,1772454630,'yes','them','["jobs"]',NULL,0,NULL,NULL,0,NULL,NULL,'[]',NULL,'good','',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(1,94,93,1772798461,'waiting','them','[]',NULL,1,1772798461,NULL,0,NULL,NULL,'[1772798522]',NULL,NULL,'',1772971261,0,0,0,NULL);
INSERT INTO "entries" VALUES(1,98,27,1772798583,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(1,101,100,1772798644,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(1,104,103,1772798705,'no','them','["job"]',NULL,0,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(1,108,107,1772798766,'waiting','them','["jobs"]',NULL,1,1772798766,NULL,0,NULL,NULL,'[1772798888]',NULL,NULL,'',1774008366,0,0,0,NULL);
INSERT INTO "entries" VALUES(1,130,10,1772801572,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(2,2,1,1772454386,'yes','them','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(2,5,4,1772454691,'yes','them','[]',1772454752,1,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',1772627491,0,0,0,'{"token":134803226814802,"bayesian":0.5,"frequentist":null,"locked":true}');
INSERT INTO "entries" VALUES(3,2,1,1772454447,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(3,6,5,1772454813,'waiting','them','[]',NULL,1,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',1772627613,0,0,0,'{"token":151887232719271,"bayesian":0.5,"frequentist":null,"locked":false}');
INSERT INTO "entries" VALUES(4,2,1,1772454935,'yes','them','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(4,5,4,1772458535,'yes','them','[]',1772462135,0,NULL,NULL,0,NULL,'yes','[]',NULL,NULL,'',0,0,1,1,NULL);
INSERT INTO "entries" VALUES(4,8,7,1772465735,'yes','me','[]',1772555735,0,NULL,NULL,0,NULL,'yes','[]',NULL,NULL,'',0,0,1,1,NULL);
INSERT INTO "entries" VALUES(4,10,4,1772555735,'skipped','them','[]',NULL,0,NULL,NULL,0,NULL,'skipped','[]',NULL,NULL,'',0,0,1,0,NULL);
INSERT INTO "entries" VALUES(4,16,15,1770976800,'yes','them','[]',1770978600,0,NULL,NULL,14,1770976800,'yes','[]',NULL,NULL,'',0,0,1,1,NULL);
INSERT INTO "entries" VALUES(4,17,15,1771578000,'no','them','[]',1771750800,0,NULL,NULL,14,1771578000,'no','[]',NULL,NULL,'',0,0,1,0,NULL);
INSERT INTO "entries" VALUES(4,18,15,1772010000,'waiting','me','[]',NULL,0,NULL,NULL,14,1772010000,'waiting','[]',NULL,NULL,'',1772182800,1,1,0,NULL);
INSERT INTO "entries" VALUES(5,2,1,1772801694,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(5,4,3,1772801694,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(5,6,5,1772801694,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(5,8,7,1772801694,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(5,10,9,1772801694,'no','them','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',0,0,0,0,NULL);
INSERT INTO "entries" VALUES(5,13,1,1772801816,'waiting','them','[]',NULL,1,1772801816,NULL,0,NULL,NULL,'[]',NULL,NULL,'',1772974616,0,0,0,NULL);
INSERT INTO "entries" VALUES(5,16,15,1772801877,'yes','them','[]',NULL,0,NULL,NULL,0,NULL,NULL,'[]',NULL,NULL,'',0,0,0,0,NULL);
CREATE TABLE forgotten (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    person INTEGER NOT NULL,
    PRIMARY KEY (book, person)
) WITHOUT ROWID;
CREATE TABLE groups (
    chat INTEGER PRIMARY KEY,
    greeted BOOLEAN NOT NULL DEFAULT 0,
    moved_to INTEGER
);
CREATE TABLE guesses (
    book INTEGER NOT NULL REFERENCES books ON DELETE CASCADE,
    id INTEGER NOT NULL,
    bet INTEGER NOT NULL,
    chance REAL NOT NULL,
    PRIMARY KEY (book, id),
    UNIQUE (bet, book)
) WITHOUT ROWID;
INSERT INTO "guesses" VALUES(2,9,151887232719271,0.1);
INSERT INTO "guesses" VALUES(3,4,134803226814802,0.1);
CREATE TABLE inbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL,
    user INTEGER NOT NULL,
    body BLOB NOT NULL
, starts INTEGER NOT NULL DEFAULT 0);
INSERT INTO "inbox" VALUES(1,1,1,X'9688A46B696E64A474657874A46368617401A47573657201A474696D65CE69AAEBF0A9757365725F6E616D65A3416E6EA9616E6F6E796D6F7573C3A474657874A92F6F6464732073616DA6736F75726365A5373A313A35940506A174C308A16D63A0',0);
INSERT INTO "inbox" VALUES(2,1,1,X'9686A46B696E64A465646974A46368617401A47573657201A474696D65CE69AAEBF0A474657874A92F6F646473206B696DA6736F75726365A5373A313A35940506A174C308A16D63A0',0);
INSERT INTO "inbox" VALUES(3,1,1,X'9686A46B696E64A3746170A46368617401A47573657201A474696D65CE69AAEBF0A474657874A67365616C6564A671756F746564A52F6F646473940506A174C308A16D63A0',0);
INSERT INTO "inbox" VALUES(4,1,1,X'9685A46B696E64A466696C65A46368617401A47573657201A474696D65CE69AAEBF0A675706C6F616483A3726566A3726566A473697A650CA46E616D65A86A6F62732E637376940506A174C308A16D63A0',0);
INSERT INTO "inbox" VALUES(5,1,1,X'9686A46B696E64A7666F7277617264A46368617401A47573657201A474696D65CE69AAEBF0A46E616D65A353616DA773656E745F617462940506A174C308A16D63A0',0);
INSERT INTO "inbox" VALUES(6,1,1,X'9685A46B696E64A56F74686572A46368617401A47573657201A474696D65CE69AAEBF0A5616C62756DA161940506A174C308A16D63A0',0);
INSERT INTO "inbox" VALUES(7,1,1,X'9685A46B696E64A9636F6E6E6563746564A46368617401A47573657201A474696D65CE69AAEBF0A7656E61626C6564C2940506A174C308A16D63A0',0);
INSERT INTO "inbox" VALUES(8,1,1,X'9684A46B696E64A66A6F696E6564A46368617401A47573657201A474696D65CE69AAEBF0940506A174C308A16D63A0',0);
INSERT INTO "inbox" VALUES(9,1,1,X'9685A46B696E64A56D6F766564A46368617401A47573657201A474696D65CE69AAEBF0A86D6F7665645F746FFD940506A174C308A16D63A0',0);
INSERT INTO "inbox" VALUES(10,1,1,X'9684A46B696E64A7626C6F636B6564A46368617401A47573657201A474696D65CE69AAEBF0940506A174C308A16D63A0',0);
INSERT INTO "inbox" VALUES(11,1,1,X'9684A46B696E64A66D6973736564A46368617401A47573657201A474696D65CE69AAEBF0940506A174C308A16D63A0',0);
INSERT INTO "inbox" VALUES(12,0,1,X'9687A46B696E64A47365656EA46368617401A47573657201A474696D65CE69AAEBF0A7636F6E7461637407A46E616D65A34C6565A86F7574676F696E67C3940000A0C2C0A000AC6120636F6E6E656374696F6E',0);
CREATE TABLE meta (
    secret BLOB NOT NULL,                   -- seals button data
    needs_scrub BOOLEAN NOT NULL DEFAULT 0  -- erased text may linger in unused bytes
, wants_scrub BOOLEAN NOT NULL DEFAULT 0, scrubs_asked INTEGER NOT NULL DEFAULT 0, listened INTEGER NOT NULL DEFAULT 0);
INSERT INTO "meta" VALUES(X'D02E9E563B92E8259AD1B861D0198EE2154943BC1A61B371A6A8F353ADF43BE5',0,0,0,0);
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL,
    user INTEGER NOT NULL,
    body BLOB NOT NULL
);
INSERT INTO "outbox" VALUES(1,1,1,X'84A46368617401A47573657201A474657874A6412063617264A46B657973919293A4556E646FA67365616C6564A093A2476FA0A574673A2F2F');
INSERT INTO "outbox" VALUES(2,-100,1,X'87A463686174D09CA47573657201A474657874A54120626574A87265706C6163657304A671756F74657305A5746F70696306A6736861726564C3');
INSERT INTO "outbox" VALUES(3,1,1,X'84A46368617401A47573657201A474657874A6412066696C65AA6174746163686D656E7482A46E616D65A5612E637376A7636F6E74656E74C4046E616D65');
INSERT INTO "outbox" VALUES(4,1,1,X'85A46368617401A47573657201A474657874AA4120636865636B2D696EA765787069726573CE69AAFA00A472616E6B0A');
INSERT INTO "outbox" VALUES(5,1,1,X'85A46368617401A47573657201A474657874AE466F72206120737472616E676572A977697468647261776EC3A472616E6B14');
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
INSERT INTO "people" VALUES(1,87,'Initech','initech',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,90,'Hooli','hooli',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,93,'Max','max',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,100,'Alcie','alcie',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,103,'Wayne','wayne',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,107,'Stark','stark',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(1,113,'Alicee','alicee',0,NULL,NULL,0.05,1772798949,'{}','[]','[]');
INSERT INTO "people" VALUES(2,1,'Dave','dave',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(2,4,'Erin','erin',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(3,1,'Dave','dave',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(3,5,'Fay','fay',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(4,1,'Lee','lee',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(4,4,'Lee (2)','lee (2)',0,NULL,NULL,NULL,NULL,'{}','[]','[7]');
INSERT INTO "people" VALUES(4,7,'Uma','uma',0,NULL,NULL,NULL,NULL,'{}','[]','[8]');
INSERT INTO "people" VALUES(4,15,'Vic','vic',0,NULL,NULL,NULL,NULL,'{}','[]','["whatsapp:vic"]');
INSERT INTO "people" VALUES(5,1,'Sam','sam',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(5,3,'Bob','bob',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(5,5,'Kim','kim',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(5,7,'Lee','lee',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(5,9,'Max','max',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(5,15,'Zed','zed',0,NULL,NULL,NULL,NULL,'{}','[]','[]');
INSERT INTO "people" VALUES(5,18,'Zedd','zedd',0,NULL,NULL,0.05,1772801938,'{}','[]','[]');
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
INSERT INTO "revisions" VALUES(1,70,83,'{"outcome":"waiting","imported_as":"waiting","settled":null,"exact":false,"news":null,"guess":null}','{"outcome":"yes","imported_as":"yes","settled":null,"exact":false,"news":null,"guess":null}',1);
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
INSERT INTO "settings" VALUES(5,12,NULL,NULL,NULL,NULL,NULL,NULL,1);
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
INSERT INTO "tallies" VALUES(1,1,'them','overdue',0,1);
INSERT INTO "tallies" VALUES(1,1,'them','waiting',0,0);
INSERT INTO "tallies" VALUES(1,10,'me','yes',0,1);
INSERT INTO "tallies" VALUES(1,10,'them','no',0,3);
INSERT INTO "tallies" VALUES(1,10,'them','yes',0,3);
INSERT INTO "tallies" VALUES(1,22,'them','no',0,1);
INSERT INTO "tallies" VALUES(1,24,'them','yes',0,1);
INSERT INTO "tallies" VALUES(1,27,'them','no',0,1);
INSERT INTO "tallies" VALUES(1,27,'them','yes',0,1);
INSERT INTO "tallies" VALUES(1,31,'them','yes',0,1);
INSERT INTO "tallies" VALUES(1,34,'them','no',0,1);
INSERT INTO "tallies" VALUES(1,43,'them','overdue',0,1);
INSERT INTO "tallies" VALUES(1,43,'them','waiting',0,0);
INSERT INTO "tallies" VALUES(1,46,'them','no',0,0);
INSERT INTO "tallies" VALUES(1,49,'them','no',0,0);
INSERT INTO "tallies" VALUES(1,49,'them','yes',0,1);
INSERT INTO "tallies" VALUES(1,52,'them','no',0,0);
INSERT INTO "tallies" VALUES(1,59,'them','overdue',58,0);
INSERT INTO "tallies" VALUES(1,59,'them','waiting',58,0);
INSERT INTO "tallies" VALUES(1,59,'them','yes',58,1);
INSERT INTO "tallies" VALUES(1,60,'them','overdue',58,1);
INSERT INTO "tallies" VALUES(1,60,'them','waiting',58,0);
INSERT INTO "tallies" VALUES(1,61,'them','overdue',58,1);
INSERT INTO "tallies" VALUES(1,61,'them','waiting',58,0);
INSERT INTO "tallies" VALUES(1,62,'them','overdue',58,1);
INSERT INTO "tallies" VALUES(1,62,'them','waiting',58,0);
INSERT INTO "tallies" VALUES(1,63,'them','overdue',58,1);
INSERT INTO "tallies" VALUES(1,63,'them','waiting',58,0);
INSERT INTO "tallies" VALUES(1,64,'them','overdue',58,1);
INSERT INTO "tallies" VALUES(1,64,'them','waiting',58,0);
INSERT INTO "tallies" VALUES(1,65,'them','overdue',58,1);
INSERT INTO "tallies" VALUES(1,65,'them','waiting',58,0);
INSERT INTO "tallies" VALUES(1,66,'them','overdue',58,1);
INSERT INTO "tallies" VALUES(1,66,'them','waiting',58,0);
INSERT INTO "tallies" VALUES(1,67,'them','overdue',58,1);
INSERT INTO "tallies" VALUES(1,67,'them','waiting',58,0);
INSERT INTO "tallies" VALUES(1,68,'them','overdue',58,1);
INSERT INTO "tallies" VALUES(1,68,'them','waiting',58,0);
INSERT INTO "tallies" VALUES(1,69,'them','overdue',58,1);
INSERT INTO "tallies" VALUES(1,69,'them','waiting',58,0);
INSERT INTO "tallies" VALUES(1,84,'them','skipped',83,1);
INSERT INTO "tallies" VALUES(1,87,'them','bad',0,1);
INSERT INTO "tallies" VALUES(1,90,'them','good',0,1);
INSERT INTO "tallies" VALUES(1,93,'them','waiting',0,1);
INSERT INTO "tallies" VALUES(1,100,'them','no',0,1);
INSERT INTO "tallies" VALUES(1,103,'them','no',0,1);
INSERT INTO "tallies" VALUES(1,107,'them','waiting',0,1);
INSERT INTO "tallies" VALUES(1,'cold','them','no',0,1);
INSERT INTO "tallies" VALUES(1,'job','them','no',0,1);
INSERT INTO "tallies" VALUES(1,'jobs','them','bad',0,1);
INSERT INTO "tallies" VALUES(1,'jobs','them','good',0,1);
INSERT INTO "tallies" VALUES(1,'jobs','them','no',0,1);
INSERT INTO "tallies" VALUES(1,'jobs','them','overdue',58,10);
INSERT INTO "tallies" VALUES(1,'jobs','them','waiting',0,1);
INSERT INTO "tallies" VALUES(1,'jobs','them','waiting',58,0);
INSERT INTO "tallies" VALUES(1,'jobs','them','yes',0,1);
INSERT INTO "tallies" VALUES(1,'jobs','them','yes',58,1);
INSERT INTO "tallies" VALUES(1,'referral','them','yes',0,1);
INSERT INTO "tallies" VALUES(2,1,'them','yes',0,1);
INSERT INTO "tallies" VALUES(2,4,'them','early yes',0,1);
INSERT INTO "tallies" VALUES(2,4,'them','waiting',0,0);
INSERT INTO "tallies" VALUES(3,1,'them','no',0,1);
INSERT INTO "tallies" VALUES(3,5,'them','waiting',0,1);
INSERT INTO "tallies" VALUES(4,1,'them','yes',0,1);
INSERT INTO "tallies" VALUES(4,4,'them','skipped',0,1);
INSERT INTO "tallies" VALUES(4,4,'them','waiting',0,0);
INSERT INTO "tallies" VALUES(4,4,'them','yes',0,1);
INSERT INTO "tallies" VALUES(4,7,'me','waiting',0,0);
INSERT INTO "tallies" VALUES(4,7,'me','yes',0,1);
INSERT INTO "tallies" VALUES(4,15,'me','overdue',14,1);
INSERT INTO "tallies" VALUES(4,15,'me','waiting',14,0);
INSERT INTO "tallies" VALUES(4,15,'them','no',14,1);
INSERT INTO "tallies" VALUES(4,15,'them','yes',14,1);
INSERT INTO "tallies" VALUES(5,1,'them','no',0,1);
INSERT INTO "tallies" VALUES(5,1,'them','waiting',0,1);
INSERT INTO "tallies" VALUES(5,3,'them','no',0,1);
INSERT INTO "tallies" VALUES(5,5,'them','no',0,1);
INSERT INTO "tallies" VALUES(5,7,'them','no',0,1);
INSERT INTO "tallies" VALUES(5,9,'them','no',0,1);
INSERT INTO "tallies" VALUES(5,15,'them','yes',0,1);
CREATE TABLE unclaimed (id INTEGER PRIMARY KEY, connection TEXT NOT NULL, body BLOB NOT NULL);
CREATE INDEX entries_by_person ON entries (book, person, time);
CREATE INDEX entries_waiting ON entries (book, person, time) WHERE outcome = 'waiting';
CREATE INDEX entries_sent ON entries (book, time) WHERE sent;
CREATE INDEX entries_to_remind ON entries (book, remind_from)
    WHERE outcome = 'waiting' AND remind_from IS NOT NULL;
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
CREATE INDEX changes_by_source ON changes (book, source);
CREATE INDEX entries_by_due ON entries (book, ended, due) WHERE sent OR outcome = 'waiting';
CREATE TRIGGER entry_redated AFTER UPDATE OF time, tags, outcome ON entries
WHEN new.due AND (
    new.time != old.time OR new.tags != old.tags OR new.outcome = 'waiting' AND NOT new.sent
) BEGIN
    UPDATE entries SET due = 0, ended = 0 WHERE book = new.book AND id = new.id;
END;
CREATE TRIGGER book_wait_changed AFTER UPDATE OF wait_hours ON settings BEGIN
    UPDATE books SET moving_from = 1 WHERE id = new.book;
END;
CREATE TRIGGER tag_wait_changed AFTER UPDATE OF wait_hours ON tags BEGIN
    UPDATE books SET moving_from = 1 WHERE id = new.book;
END;
CREATE INDEX entries_open ON entries (book, time) WHERE outcome = 'waiting';
CREATE INDEX outcomes_by_person ON entries (book, person, known) WHERE side = 'them' AND known NOTNULL;
CREATE INDEX outcomes_by_book ON entries (book, known) WHERE side = 'them' AND known NOTNULL;
CREATE INDEX outcomes_tagged ON entries (book, known)
    WHERE side = 'them' AND known NOTNULL AND tags != '[]';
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
CREATE INDEX revisions_by_batch ON revisions (book, batch, applied);
CREATE INDEX entries_moved ON entries (book, written) WHERE abs(time - written) > 259200;
CREATE INDEX entries_watched ON entries (book, due) WHERE seen AND outcome = 'waiting';
CREATE INDEX outcomes_of_mine ON entries (book, known) WHERE side = 'me' AND seen AND known NOTNULL;
CREATE INDEX replies_timed ON entries (book, side, settled) WHERE exact AND outcome = 'yes';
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
CREATE INDEX chats_to_merge ON chats (book) WHERE lookalike;
CREATE INDEX connections_by_user ON connections (user);
CREATE INDEX entries_by_bet ON entries (json_extract(bet, '$.token')) WHERE bet NOTNULL;
CREATE TRIGGER bet_revealed AFTER UPDATE OF outcome ON entries
WHEN new.bet NOTNULL AND (new.outcome = 'yes' OR new.outcome = 'no') BEGIN
    UPDATE entries SET bet = json_set(bet, '$.locked', json('true'))
    WHERE book = new.book AND id = new.id;
END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('books',5);
INSERT INTO "sqlite_sequence" VALUES('inbox',12);
INSERT INTO "sqlite_sequence" VALUES('outbox',5);
COMMIT;
PRAGMA application_id = 1751278443;
PRAGMA user_version = 2;
