BEGIN TRANSACTION;
CREATE TABLE bans (
	user_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	PRIMARY KEY (user_id, guild_id)
);
CREATE TABLE blocks (
	user_id BIGINT NOT NULL, 
	blocked_id BIGINT NOT NULL, 
	PRIMARY KEY (user_id, blocked_id)
);
CREATE TABLE crowd_starters (
	match_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	PRIMARY KEY (match_id)
);
CREATE TABLE crowd_votes (
	match_id BIGINT NOT NULL, 
	turn INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	move TEXT NOT NULL, 
	PRIMARY KEY (match_id, turn, user_id)
);
CREATE TABLE guilds (
	guild_id BIGINT NOT NULL, 
	theme TEXT, 
	clock TEXT, 
	reminders BOOLEAN, 
	pictures BOOLEAN, 
	season INTEGER, 
	puzzle_channel_id BIGINT, 
	puzzles_posted DATE, 
	joined BOOLEAN, 
	left_at BIGINT, fair BOOLEAN, threads BOOLEAN, timezone TEXT, puzzle_hour INTEGER, puzzle_role_id BIGINT, champion_role_id BIGINT, puzzles_due BIGINT, earliest_day DATE, short_days TEXT, language TEXT, locale TEXT, 
	PRIMARY KEY (guild_id)
);
INSERT INTO "guilds" VALUES(1100000000000000000,NULL,NULL,NULL,NULL,NULL,110,'0001-01-01',1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL);
CREATE TABLE heartbeats (
	shard_count INTEGER NOT NULL, 
	shard_id INTEGER NOT NULL, 
	seen_at BIGINT NOT NULL, 
	PRIMARY KEY (shard_count, shard_id)
);
INSERT INTO "heartbeats" VALUES(1,0,1767690300000973);
CREATE TABLE lessons (
	user_id BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	lesson TEXT NOT NULL, 
	place TEXT, 
	passed BOOLEAN NOT NULL, 
	changed_at BIGINT NOT NULL, 
	in_sight BOOLEAN NOT NULL, 
	PRIMARY KEY (user_id, game, lesson)
);
CREATE TABLE matches (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT, 
	game TEXT NOT NULL, 
	variant TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	status TEXT NOT NULL, 
	first_id BIGINT, 
	first_name TEXT, 
	second_id BIGINT, 
	second_name TEXT, 
	host INTEGER NOT NULL, 
	by_lot BOOLEAN NOT NULL, 
	first_mark TEXT NOT NULL, 
	moves TEXT NOT NULL, 
	preset INTEGER NOT NULL, 
	clock TEXT, 
	stakes TEXT NOT NULL, 
	assisted BOOLEAN NOT NULL, 
	undo_by INTEGER, 
	deadline BIGINT, 
	reminded BOOLEAN NOT NULL, 
	reason TEXT, 
	winner INTEGER, 
	season INTEGER, 
	first_before INTEGER, 
	first_after INTEGER, 
	second_before INTEGER, 
	second_after INTEGER, 
	rematch_id BIGINT, 
	puzzle_day DATE, 
	slips TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	created_at BIGINT NOT NULL, 
	changed_at BIGINT NOT NULL, 
	due_at BIGINT
, puzzle_level TEXT, puzzle_late BOOLEAN DEFAULT 0 NOT NULL, venue TEXT DEFAULT 'server' NOT NULL, first_kind TEXT, second_kind TEXT, announced BOOLEAN DEFAULT 0 NOT NULL, problem_id BIGINT, problem_goal TEXT, rolls TEXT DEFAULT '' NOT NULL, fresh BOOLEAN DEFAULT 0 NOT NULL, start_key TEXT, leg INTEGER, other_leg_id BIGINT, earlier_winner INTEGER, edge DOUBLE DEFAULT '0' NOT NULL, result TEXT, first_seen_at BIGINT, first_told_at BIGINT, first_owed TEXT, second_seen_at BIGINT, second_told_at BIGINT, second_owed TEXT, thread_id BIGINT, vote_time TEXT, vote_waiting BOOLEAN DEFAULT 0 NOT NULL, language TEXT);
INSERT INTO "matches" VALUES(1,1100000000000000000,107,5001,'nim','nim:game-1:wins:20','match','live',1071,'Player 1071',1072,'Player 1072',0,0,'x','a:1 a:1',0,'1 day','rated',0,NULL,1767700800000042,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'',3,1767614400000007,1767614400000042,1767690000000042,NULL,0,'server','person','person',0,NULL,NULL,'',0,NULL,NULL,NULL,NULL,0.0,NULL,1767614400000035,1767689700000217,NULL,1767614400000042,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "matches" VALUES(2,1100000000000000000,108,5002,'nim','nim:game-1:wins:20','match','live',1081,'Player 1081',1082,'Player 1082',0,0,'x','a:1 a:1 a:1',0,'1 day','rated',0,NULL,1767776700000616,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'',4,1767614400000049,1767690300000616,1767690300000616,NULL,0,'server','person','person',0,NULL,NULL,'',0,NULL,NULL,NULL,NULL,0.0,NULL,1767690300000616,1767689700000231,NULL,1767614400000084,NULL,'turn',NULL,NULL,0,NULL);
INSERT INTO "matches" VALUES(3,1100000000000000000,103,5003,'nim','nim:game-1:wins:20','match','finished',1031,'Player 1031',1032,'Player 1032',0,0,'x','a:1 a:1',0,'1 day','rated',0,NULL,NULL,0,'resigned',1,1,NULL,NULL,NULL,NULL,NULL,NULL,'',4,1767689700000091,1767690300000546,NULL,NULL,0,'server','person','person',0,NULL,NULL,'',0,NULL,1,10,NULL,0.0,NULL,1767690300000539,NULL,NULL,1767689700000126,NULL,'result',NULL,NULL,0,NULL);
INSERT INTO "matches" VALUES(4,1100000000000000000,105,5004,'nim','nim:game-1:wins:20','match','live',1051,'Player 1051',1052,'Player 1052',0,0,'x','a:1 a:1 a:1',0,'1 day','rated',0,NULL,1767776700000588,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'',4,1767689700000133,1767690300000588,1767690300000588,NULL,0,'server','person','person',0,NULL,NULL,'',0,NULL,NULL,NULL,NULL,0.0,NULL,1767690300000588,NULL,NULL,1767689700000168,NULL,'turn',NULL,NULL,0,NULL);
INSERT INTO "matches" VALUES(5,1100000000000000000,106,5005,'nim','nim:game-1:wins:20','match','finished',1061,'Player 1061',1062,'Player 1062',0,0,'x','a:1 a:1',0,'1 day','rated',0,NULL,NULL,0,'resigned',1,1,1500,1437,1500,1563,NULL,NULL,'',4,1767689700000175,1767690300000602,1767690300000602,NULL,0,'server','person','person',0,NULL,NULL,'',0,NULL,NULL,NULL,NULL,0.0,'second',1767690300000595,NULL,NULL,1767689700000210,NULL,'result',NULL,NULL,0,NULL);
INSERT INTO "matches" VALUES(6,1100000000000000000,1109,5000,'nim','nim:game-1:wins:20','match','finished',1091,'Player 1091',1092,'Player 1092',0,0,'x','a:1 a:1',0,'1 day','rated',0,NULL,NULL,0,'resigned',1,1,1500,1437,1500,1563,NULL,NULL,'',4,1767689700000245,1767689700000294,1767689760000294,NULL,0,'server','person','person',0,NULL,NULL,'',0,NULL,NULL,NULL,NULL,0.0,'second',1767689700000287,NULL,NULL,1767689700000280,NULL,NULL,1109,NULL,0,NULL);
INSERT INTO "matches" VALUES(7,1100000000000000000,114,5010,'nim','nim:game-1:wins:20','match','finished',1141,'Player 1141',1142,'Player 1142',0,1,'x','a:1 a:1',0,'1 day','rated',0,NULL,NULL,0,'resigned',0,1,1500,1563,1500,1437,NULL,NULL,'',3,1767689700000350,1767689700000406,NULL,NULL,0,'server','person','person',1,NULL,NULL,'',0,NULL,NULL,NULL,NULL,0.0,'first',1767689700000385,NULL,NULL,1767689700000399,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "matches" VALUES(8,1100000000000000000,101,5011,'nim','nim:game-1:wins:20','match','live',1011,'Player 1011',1012,'Player 1012',0,0,'x','a:1 a:1 a:2',0,'1 day','rated',0,NULL,1767776700000476,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'',4,1767690300000434,1767690300000476,1767690420000476,NULL,0,'server','person','person',0,NULL,NULL,'',0,NULL,NULL,NULL,NULL,0.0,NULL,1767690300000476,NULL,NULL,1767690300000469,NULL,'turn',NULL,NULL,0,NULL);
INSERT INTO "matches" VALUES(9,1100000000000000000,102,NULL,'nim','nim:game-1:wins:20','match','live',1022,'Player 1022',1021,'Player 1021',0,1,'x','',0,'1 day','rated',0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'',0,1767690300000525,1767690300000525,1767690300000532,NULL,0,'server','person','person',0,NULL,NULL,'',0,NULL,NULL,NULL,NULL,0.0,NULL,NULL,NULL,'turn',NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "matches" VALUES(10,1100000000000000000,103,NULL,'nim','nim:game-1:wins:20','match','live',1032,'Player 1032',1031,'Player 1031',1,0,'o','',0,'1 day','rated',0,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'',0,1767690300000546,1767690300000546,1767690301000553,NULL,0,'server','person','person',0,NULL,NULL,'',0,NULL,2,3,0,0.0,NULL,1767689700000126,NULL,'turn',1767690300000539,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "matches" VALUES(11,1100000000000000000,104,5013,'nim','nim:game-1:wins:20','match','live',1041,'Player 1041',NULL,'easy',0,0,'x','a:1',0,NULL,'unrated',0,NULL,1768295100000574,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'',2,1767690300000560,1767690300000574,1767690310000581,NULL,0,'server','person','computer',0,NULL,NULL,'',0,'78ba40d19c7b97da',NULL,NULL,NULL,0.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "matches" VALUES(12,1100000000000000000,111,5015,'nim','nim:game-1:wins:20','match','finished',1112,'Player 1112',1113,'Player 1113',0,1,'x','a:1 a:1',0,'1 day','rated',0,NULL,NULL,0,'resigned',0,1,1500,1563,1500,1437,NULL,NULL,'',3,1767690300000679,1767690300000749,NULL,NULL,0,'server','person','person',1,NULL,NULL,'',0,NULL,NULL,NULL,NULL,0.0,'first',1767690300000728,NULL,NULL,1767690300000742,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "matches" VALUES(13,1100000000000000000,111,5016,'nim','nim:game-1:wins:20','match','finished',1114,'Player 1114',1111,'Player 1111',0,1,'x','a:1 a:1',0,'1 day','rated',0,NULL,NULL,0,'resigned',0,1,1500,1563,1500,1437,NULL,NULL,'',3,1767690300000693,1767690300000805,NULL,NULL,0,'server','person','person',1,NULL,NULL,'',0,NULL,NULL,NULL,NULL,0.0,'first',1767690300000784,NULL,NULL,1767690300000798,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "matches" VALUES(14,1100000000000000000,113,5019,'nim','nim:game-1:wins:20','match','finished',1132,'Player 1132',1131,'Player 1131',0,1,'x','a:1 a:1',0,'1 day','rated',0,NULL,NULL,0,'resigned',0,1,1500,1563,1500,1437,NULL,NULL,'',3,1767690300000889,1767690300000945,NULL,NULL,0,'server','person','person',1,NULL,NULL,'',0,NULL,NULL,NULL,NULL,0.0,'first',1767690300000924,NULL,NULL,1767690300000938,NULL,NULL,NULL,NULL,0,NULL);
CREATE TABLE notices (
	user_id BIGINT NOT NULL, 
	series_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	direct BOOLEAN NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT NOT NULL, 
	PRIMARY KEY (user_id, series_id)
);
INSERT INTO "notices" VALUES(1071,1,1100000000000000000,0,107,5006);
INSERT INTO "notices" VALUES(1081,2,1100000000000000000,0,108,5007);
CREATE TABLE nttbot_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT nttbot_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "nttbot_version" VALUES('0014');
CREATE TABLE preferences (
	user_id BIGINT NOT NULL, 
	turns TEXT, 
	dm_closed_at BIGINT, language TEXT, locale TEXT, boards TEXT, 
	PRIMARY KEY (user_id)
);
CREATE TABLE problems (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	venue TEXT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT, 
	user_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	variant TEXT NOT NULL, 
	moves TEXT NOT NULL, 
	first_mark TEXT NOT NULL, 
	goal TEXT NOT NULL, 
	note TEXT NOT NULL, 
	created_at BIGINT NOT NULL
, language TEXT);
CREATE TABLE score_counts (
	guild_id BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	board TEXT NOT NULL, 
	season INTEGER NOT NULL, 
	score BIGINT NOT NULL, 
	players INTEGER NOT NULL, 
	PRIMARY KEY (guild_id, game, board, season, score)
);
INSERT INTO "score_counts" VALUES(1100000000000000000,'nim','ratings',1,1437,6);
INSERT INTO "score_counts" VALUES(1100000000000000000,'nim','ratings',1,1563,6);
CREATE TABLE standings (
	guild_id BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	board TEXT NOT NULL, 
	season INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	score BIGINT NOT NULL, 
	entry TEXT NOT NULL, removed BOOLEAN DEFAULT 0 NOT NULL, banned BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (guild_id, game, board, season, user_id)
);
INSERT INTO "standings" VALUES(1100000000000000000,'nim','ratings',1,1091,'Player 1091',1437,'{"mu":22.364610506859503,"sigma":8.06590141354368,"record":[0,0,1]}',0,0);
INSERT INTO "standings" VALUES(1100000000000000000,'nim','ratings',1,1092,'Player 1092',1563,'{"mu":27.635389493140497,"sigma":8.06590141354368,"record":[1,0,0]}',0,0);
INSERT INTO "standings" VALUES(1100000000000000000,'nim','ratings',1,1141,'Player 1141',1563,'{"mu":27.635389493140497,"sigma":8.06590141354368,"record":[1,0,0]}',0,0);
INSERT INTO "standings" VALUES(1100000000000000000,'nim','ratings',1,1142,'Player 1142',1437,'{"mu":22.364610506859503,"sigma":8.06590141354368,"record":[0,0,1]}',0,0);
INSERT INTO "standings" VALUES(1100000000000000000,'nim','ratings',1,1061,'Player 1061',1437,'{"mu":22.364610506859503,"sigma":8.06590141354368,"record":[0,0,1]}',0,0);
INSERT INTO "standings" VALUES(1100000000000000000,'nim','ratings',1,1062,'Player 1062',1563,'{"mu":27.635389493140497,"sigma":8.06590141354368,"record":[1,0,0]}',0,0);
INSERT INTO "standings" VALUES(1100000000000000000,'nim','ratings',1,1112,'Player 1112',1563,'{"mu":27.635389493140497,"sigma":8.06590141354368,"record":[1,0,0]}',0,0);
INSERT INTO "standings" VALUES(1100000000000000000,'nim','ratings',1,1113,'Player 1113',1437,'{"mu":22.364610506859503,"sigma":8.06590141354368,"record":[0,0,1]}',0,0);
INSERT INTO "standings" VALUES(1100000000000000000,'nim','ratings',1,1114,'Player 1114',1563,'{"mu":27.635389493140497,"sigma":8.06590141354368,"record":[1,0,0]}',0,0);
INSERT INTO "standings" VALUES(1100000000000000000,'nim','ratings',1,1111,'Player 1111',1437,'{"mu":22.364610506859503,"sigma":8.06590141354368,"record":[0,0,1]}',0,0);
INSERT INTO "standings" VALUES(1100000000000000000,'nim','ratings',1,1132,'Player 1132',1563,'{"mu":27.635389493140497,"sigma":8.06590141354368,"record":[1,0,0]}',0,0);
INSERT INTO "standings" VALUES(1100000000000000000,'nim','ratings',1,1131,'Player 1131',1437,'{"mu":22.364610506859503,"sigma":8.06590141354368,"record":[0,0,1]}',0,0);
CREATE TABLE tournament_entrants (
	tournament_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	rating INTEGER NOT NULL, 
	seed INTEGER NOT NULL, 
	first_round INTEGER NOT NULL, 
	withdrawn TEXT, 
	place INTEGER, 
	role_id BIGINT, 
	PRIMARY KEY (tournament_id, number)
);
INSERT INTO "tournament_entrants" VALUES(1,1,1100000000000000000,1141,'Player 1141',1500,1,1,NULL,1,NULL);
INSERT INTO "tournament_entrants" VALUES(1,2,1100000000000000000,1142,'Player 1142',1500,2,1,NULL,2,NULL);
INSERT INTO "tournament_entrants" VALUES(2,1,1100000000000000000,1021,'Player 1021',1500,2,1,NULL,NULL,NULL);
INSERT INTO "tournament_entrants" VALUES(2,2,1100000000000000000,1022,'Player 1022',1500,1,1,NULL,NULL,NULL);
INSERT INTO "tournament_entrants" VALUES(3,1,1100000000000000000,1111,'Player 1111',1500,2,1,NULL,NULL,NULL);
INSERT INTO "tournament_entrants" VALUES(3,2,1100000000000000000,1112,'Player 1112',1500,1,1,NULL,NULL,NULL);
INSERT INTO "tournament_entrants" VALUES(3,3,1100000000000000000,1113,'Player 1113',1500,3,1,NULL,NULL,NULL);
INSERT INTO "tournament_entrants" VALUES(3,4,1100000000000000000,1114,'Player 1114',1500,4,1,NULL,NULL,NULL);
INSERT INTO "tournament_entrants" VALUES(4,1,1100000000000000000,1121,'Player 1121',1500,0,1,NULL,NULL,NULL);
INSERT INTO "tournament_entrants" VALUES(4,2,1100000000000000000,1122,'Player 1122',1500,0,1,NULL,NULL,NULL);
INSERT INTO "tournament_entrants" VALUES(4,3,1100000000000000000,1123,'Player 1123',1500,0,1,NULL,NULL,NULL);
INSERT INTO "tournament_entrants" VALUES(5,1,1100000000000000000,1131,'Player 1131',1500,2,1,NULL,2,NULL);
INSERT INTO "tournament_entrants" VALUES(5,2,1100000000000000000,1132,'Player 1132',1500,1,1,NULL,1,NULL);
CREATE TABLE tournament_pairings (
	tournament_id BIGINT NOT NULL, 
	round INTEGER NOT NULL, 
	board INTEGER NOT NULL, 
	replay INTEGER NOT NULL, 
	guild_id BIGINT NOT NULL, 
	first_entrant INTEGER NOT NULL, 
	second_entrant INTEGER, 
	result TEXT, 
	series_id BIGINT, 
	PRIMARY KEY (tournament_id, round, board, replay)
);
INSERT INTO "tournament_pairings" VALUES(1,1,1,0,1100000000000000000,1,2,'first-won',7);
INSERT INTO "tournament_pairings" VALUES(2,1,1,0,1100000000000000000,2,1,NULL,9);
INSERT INTO "tournament_pairings" VALUES(3,1,1,0,1100000000000000000,2,3,'first-won',12);
INSERT INTO "tournament_pairings" VALUES(3,1,2,0,1100000000000000000,4,1,'first-won',13);
INSERT INTO "tournament_pairings" VALUES(5,1,1,0,1100000000000000000,2,1,'first-won',14);
CREATE TABLE tournaments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT, 
	name TEXT, 
	game TEXT NOT NULL, 
	variant TEXT NOT NULL, 
	clock TEXT NOT NULL, 
	fresh BOOLEAN NOT NULL, 
	legs INTEGER NOT NULL, 
	weekly BOOLEAN NOT NULL, 
	format TEXT NOT NULL, 
	rounds_asked INTEGER, 
	stage TEXT NOT NULL, 
	starts_at BIGINT, 
	first_start BIGINT, 
	too_few BOOLEAN NOT NULL, 
	podium_pinged BOOLEAN DEFAULT 0 NOT NULL, 
	podium_posted BOOLEAN DEFAULT 0 NOT NULL, 
	version INTEGER NOT NULL, 
	created_at BIGINT NOT NULL, 
	ended_at BIGINT, 
	due_at BIGINT
);
INSERT INTO "tournaments" VALUES(1,1100000000000000000,114,5009,NULL,'nim','nim:game-1:wins:20','1 day',0,1,0,'swiss',1,'finished',NULL,1767689700000329,0,1,1,6,1767689700000308,1767689700000427,NULL);
INSERT INTO "tournaments" VALUES(2,1100000000000000000,102,5012,NULL,'nim','nim:game-1:wins:20','1 day',0,1,0,'swiss',1,'running',NULL,1767690300000504,0,0,0,4,1767690300000483,NULL,NULL);
INSERT INTO "tournaments" VALUES(3,1100000000000000000,111,5014,NULL,'nim','nim:game-1:wins:20','1 day',0,1,0,'swiss',2,'running',NULL,1767690300000658,0,0,0,8,1767690300000623,NULL,1767690300000812);
INSERT INTO "tournaments" VALUES(4,1100000000000000000,112,5017,NULL,'nim','nim:game-1:wins:20','1 day',0,1,0,'swiss',1,'open',NULL,NULL,0,0,0,3,1767690300000819,NULL,1767690300000840);
INSERT INTO "tournaments" VALUES(5,1100000000000000000,113,5018,NULL,'nim','nim:game-1:wins:20','1 day',0,1,0,'swiss',1,'finished',NULL,1767690300000868,0,0,0,6,1767690300000847,1767690300000966,1767690300000966);
CREATE INDEX guilds_left ON guilds (left_at);
CREATE INDEX matches_changed ON matches (changed_at);
CREATE INDEX matches_due ON matches (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX matches_first ON matches (first_id, status, guild_id);
CREATE INDEX matches_guild ON matches (guild_id, status);
CREATE INDEX matches_second ON matches (second_id, status, guild_id);
CREATE INDEX standings_order ON standings (guild_id, game, board, season, score, user_id);
CREATE INDEX standings_user ON standings (user_id);
CREATE INDEX problems_guild ON problems (guild_id);
CREATE INDEX problems_user ON problems (user_id);
CREATE INDEX matches_problem ON matches (problem_id) WHERE problem_id IS NOT NULL;
CREATE INDEX tournaments_guild ON tournaments (guild_id);
CREATE INDEX tournaments_due ON tournaments (due_at);
CREATE INDEX tournament_entrants_user ON tournament_entrants (user_id);
CREATE INDEX tournament_entrants_guild ON tournament_entrants (guild_id, place);
CREATE INDEX tournament_pairings_series ON tournament_pairings (series_id);
CREATE INDEX tournament_pairings_guild ON tournament_pairings (guild_id);
CREATE INDEX guilds_puzzles ON guilds (puzzles_due);
CREATE INDEX matches_daily ON matches (guild_id, puzzle_day) WHERE puzzle_day IS NOT NULL;
CREATE INDEX crowd_starters_user ON crowd_starters (user_id);
CREATE INDEX crowd_votes_user ON crowd_votes (user_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',14);
INSERT INTO "sqlite_sequence" VALUES('tournaments',5);
COMMIT;
