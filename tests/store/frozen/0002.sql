BEGIN TRANSACTION;
CREATE TABLE action (
	seq INTEGER NOT NULL, 
	id VARCHAR NOT NULL, 
	reviewer VARCHAR NOT NULL, 
	time VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	speech_id VARCHAR NOT NULL, 
	n INTEGER NOT NULL, 
	detail VARCHAR NOT NULL, 
	target VARCHAR NOT NULL, 
	supersedes VARCHAR NOT NULL, 
	CONSTRAINT pk_action PRIMARY KEY (seq)
);
INSERT INTO "action" VALUES(1,'5cf21e1d89bbfd81cb58','ann','2027-01-02T12:05:51+00:00','import','',0,'','','[]');
INSERT INTO "action" VALUES(2,'4b06a09720ad498592892d9099e665de','ann','2027-01-02T12:05:51+00:00','label','a',4,'redundant 3','','[]');
INSERT INTO "action" VALUES(3,'cf59c408be364c49b25859a8b04b9638','ann','2027-01-02T12:05:51+00:00','accept','a',0,'','','[]');
INSERT INTO "action" VALUES(4,'7a8e4eca9b0e4a3d8d0372d31f9869b8','bob','2027-01-02T12:05:51+00:00','label','a',1,'positive','','[]');
INSERT INTO "action" VALUES(5,'6721d05ddff046fdbcfd692fcbc3a111','bob','2027-01-02T12:05:51+00:00','label','a',2,'negative','','[]');
INSERT INTO "action" VALUES(6,'5c19a005b54d4672b71304d440234e2b','bob','2027-01-02T12:05:51+00:00','adjudicate','a',2,'positive','','[]');
INSERT INTO "action" VALUES(7,'1eebcda82179412faef474eeb7660692','ann','2027-01-02T12:05:51+00:00','segments','j',2,'','','[]');
INSERT INTO "action" VALUES(8,'f8afd301b58c467fb7273847b6bc8faf','ann','2027-01-02T12:05:51+00:00','cut-sentence','j',1,'','','[]');
INSERT INTO "action" VALUES(9,'3e3bb19530c2453c9ef16c1b2d6a0aca','ann','2027-01-02T12:05:51+00:00','flag','j',0,'要確認','','[]');
INSERT INTO "action" VALUES(10,'4a20c4c0e2e349e19b5f624af5b62ff5','ann','2027-01-02T12:05:51+00:00','join-sentences','b',1,'','','[]');
INSERT INTO "action" VALUES(11,'9af8a71d1a7a4a00b2f8ac1153102f7b','bob','2027-01-02T12:05:51+00:00','accept','b',0,'','','[]');
INSERT INTO "action" VALUES(12,'a3f904e2f24a436f8777e98e5330ce58','ann','2027-01-02T12:05:51+00:00','cut-speech','b',2,'b+000129','','[]');
INSERT INTO "action" VALUES(13,'950a1f47370d4fae8d30fee76fa13bc6','bob','2027-01-02T12:05:51+00:00','join-speeches','c',0,'d','','[]');
INSERT INTO "action" VALUES(14,'5f816d66f9b540e5af75173c3ac8064a','bob','2027-01-02T12:05:51+00:00','label','c',7,'redundant 3','','[]');
INSERT INTO "action" VALUES(15,'21e4e6f2567847ff81fe07478250a306','ann','2027-01-02T12:05:51+00:00','reference','e',0,'Gikko palko baldo femvo dikdo balpo fikgo.','','[]');
INSERT INTO "action" VALUES(16,'9fb5203277244575ba76aa745b424656','ann','2027-01-02T12:05:51+00:00','limit','e',0,'9','','[]');
INSERT INTO "action" VALUES(17,'46f9fc6c3efe4969ba0c725c08a1f1f3','ann','2027-01-02T12:05:51+00:00','exclude','t',0,'','','[]');
INSERT INTO "action" VALUES(18,'0ea6cd9ef63a4243bdfec69146977bbc','ann','2027-01-02T12:05:51+00:00','include','t',0,'','','["46f9fc6c3efe4969ba0c725c08a1f1f3"]');
INSERT INTO "action" VALUES(19,'a4006683937940a4a14fda2c89597704','ann','2027-01-02T12:05:51+00:00','revert','t',0,'','','["0ea6cd9ef63a4243bdfec69146977bbc"]');
INSERT INTO "action" VALUES(20,'6fbe518927e04cf1a77b4cd9c6ef7d1f','bob','2027-01-02T12:05:51+00:00','accept','',0,'1','','[]');
INSERT INTO "action" VALUES(21,'5796c57128664929bfcae6816275536f','ann','2027-01-02T12:05:51+00:00','remove','',0,'2','','[]');
INSERT INTO "action" VALUES(22,'2af0190090c24ba6b276fe84a0c40e15','ann','2027-01-02T12:05:51+00:00','restore','',0,'1','','["5796c57128664929bfcae6816275536f"]');
INSERT INTO "action" VALUES(23,'606ff0acf6b94b5b9c76ddce8ea50406','ann','2027-01-02T12:05:51+00:00','undo','',0,'','2af0190090c24ba6b276fe84a0c40e15','[]');
INSERT INTO "action" VALUES(24,'c80832ddc46446fabd97a7f77d3d210a','ann','2027-01-02T12:05:52+00:00','redo','',0,'','2af0190090c24ba6b276fe84a0c40e15','["606ff0acf6b94b5b9c76ddce8ea50406"]');
INSERT INTO "action" VALUES(25,'a3b08affe06f487b99c81174dc7e7b03','ann','2027-01-02T12:05:52+00:00','label','c',1,'positive','','[]');
INSERT INTO "action" VALUES(26,'b99fbbde22a84a829cd31d64551945e5','ann','2027-01-02T12:05:52+00:00','undo','c',0,'','a3b08affe06f487b99c81174dc7e7b03','[]');
CREATE TABLE blob (
	"key" VARCHAR NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT pk_blob PRIMARY KEY ("key")
);
CREATE TABLE bookmark (
	reviewer VARCHAR NOT NULL, 
	speech_id VARCHAR NOT NULL, 
	n INTEGER NOT NULL, 
	held_until DOUBLE NOT NULL, 
	CONSTRAINT pk_bookmark PRIMARY KEY (reviewer)
);
CREATE TABLE borrowing (
	subject VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	CONSTRAINT pk_borrowing PRIMARY KEY (subject, id)
);
INSERT INTO "borrowing" VALUES('a4b616e7b232d8a977bb','b+000129');
INSERT INTO "borrowing" VALUES('cfdff017227cf9e48115','c');
CREATE TABLE cell (
	subject VARCHAR NOT NULL, 
	owner VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	depth INTEGER NOT NULL, 
	heads VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	CONSTRAINT pk_cell PRIMARY KEY (subject, owner, "key")
);
INSERT INTO "cell" VALUES('88e2ab812dd00c21dbec','unnamed','accepted 0 52',0,'["5cf21e1d89bbfd81cb58"]','{"basis":"","bulk":false,"layer":[[21,52,"negative",null,[]]],"in":""}');
INSERT INTO "cell" VALUES('c4363568c03a81688006','ann','mark 129 171',1,'["4b06a09720ad498592892d9099e665de"]','["redundant",86,[]]');
INSERT INTO "cell" VALUES('c4363568c03a81688006','ann','mark 86 128',1,'["4b06a09720ad498592892d9099e665de"]','["positive",null,[]]');
INSERT INTO "cell" VALUES('c4363568c03a81688006','ann','accepted 0 171',1,'["cf59c408be364c49b25859a8b04b9638"]','{"basis":"f10ae079c3f04e8a7361","bulk":false,"layer":[[0,42,"negative",null,[]],[43,85,"positive",null,[]],[86,128,"positive",null,[]],[129,171,"redundant",86,[]]],"in":"c4363568c03a81688006"}');
INSERT INTO "cell" VALUES('c4363568c03a81688006','bob','mark 0 42',1,'["7a8e4eca9b0e4a3d8d0372d31f9869b8"]','["positive",null,[]]');
INSERT INTO "cell" VALUES('c4363568c03a81688006','bob','mark 43 85',1,'["6721d05ddff046fdbcfd692fcbc3a111"]','["negative",null,[]]');
INSERT INTO "cell" VALUES('c4363568c03a81688006','','ruling 43 85',1,'["5c19a005b54d4672b71304d440234e2b"]','["positive",null,[],"bob"]');
INSERT INTO "cell" VALUES('b9570347741cc72538bf','','kept 11 26',1,'["1eebcda82179412faef474eeb7660692"]','{"spans":[[11,18]],"by":"ann"}');
INSERT INTO "cell" VALUES('b9570347741cc72538bf','','boundary 6',1,'["f8afd301b58c467fb7273847b6bc8faf"]','true');
INSERT INTO "cell" VALUES('b9570347741cc72538bf','','hold',1,'["3e3bb19530c2453c9ef16c1b2d6a0aca"]','["flagged","要確認"]');
INSERT INTO "cell" VALUES('a4b616e7b232d8a977bb','','beneath 0 42',1,'["4a20c4c0e2e349e19b5f624af5b62ff5"]','["negative",null,[]]');
INSERT INTO "cell" VALUES('a4b616e7b232d8a977bb','','beneath 43 85',1,'["4a20c4c0e2e349e19b5f624af5b62ff5"]','["positive",null,[]]');
INSERT INTO "cell" VALUES('a4b616e7b232d8a977bb','','boundary 43',1,'["4a20c4c0e2e349e19b5f624af5b62ff5"]','false');
INSERT INTO "cell" VALUES('a4b616e7b232d8a977bb','bob','accepted 0 171',1,'["9af8a71d1a7a4a00b2f8ac1153102f7b"]','{"basis":"b7c7fae8f678a4c2f39a","bulk":false,"layer":[[0,85,"positive",null,[]],[86,128,"negative",null,[]],[129,171,"negative",null,[]]],"in":"a4b616e7b232d8a977bb"}');
INSERT INTO "cell" VALUES('a4b616e7b232d8a977bb','','source',1,'["a3f904e2f24a436f8777e98e5330ce58"]','{"end":128,"tail":"","parts":[],"spans":[],"labels":[]}');
INSERT INTO "cell" VALUES('speech b+000129','','present',1,'["a3f904e2f24a436f8777e98e5330ce58"]','true');
INSERT INTO "cell" VALUES('speech d','','present',1,'["950a1f47370d4fae8d30fee76fa13bc6"]','false');
INSERT INTO "cell" VALUES('cfdff017227cf9e48115','bob','mark 86 128',1,'["5f816d66f9b540e5af75173c3ac8064a"]','["redundant",["7911bf2ae05aad3050d0",86],[]]');
INSERT INTO "cell" VALUES('f24627940f916ce622dc','','references',1,'["21e4e6f2567847ff81fe07478250a306"]','{"references":["Gikko palko baldo femvo dikdo balpo fikgo."],"drafted":true}');
INSERT INTO "cell" VALUES('f24627940f916ce622dc','','limit',1,'["9fb5203277244575ba76aa745b424656"]','9');
INSERT INTO "cell" VALUES('291af0360dec484dfc77','','limit',1,'["9fb5203277244575ba76aa745b424656"]','9');
INSERT INTO "cell" VALUES('291af0360dec484dfc77','','references',1,'["21e4e6f2567847ff81fe07478250a306"]','{"references":["Gikko palko baldo femvo dikdo balpo fikgo."],"drafted":true}');
INSERT INTO "cell" VALUES('caf4089d5ee94ad4c382','','hold',3,'["a4006683937940a4a14fda2c89597704"]','["excluded",""]');
INSERT INTO "cell" VALUES('291af0360dec484dfc77','bob','accepted 0 214',1,'["6fbe518927e04cf1a77b4cd9c6ef7d1f"]','{"basis":"4b9eced3daff2efafb58","bulk":true,"layer":[[0,42,"negative",null,[]],[43,85,"negative",null,[]],[86,128,"positive",null,[]],[129,171,"negative",null,[]],[172,214,"negative",null,[]]],"in":"291af0360dec484dfc77"}');
INSERT INTO "cell" VALUES('speech copy','','present',1,'["5796c57128664929bfcae6816275536f"]','false');
INSERT INTO "cell" VALUES('speech labelled','','present',2,'["2af0190090c24ba6b276fe84a0c40e15"]','true');
INSERT INTO "cell" VALUES('7911bf2ae05aad3050d0','','limit',1,'["950a1f47370d4fae8d30fee76fa13bc6"]','14');
INSERT INTO "cell" VALUES('7911bf2ae05aad3050d0','','references',1,'["950a1f47370d4fae8d30fee76fa13bc6"]','{"references":["Kikbo kikko galgo likko putvo demdo gemdo. Dikvo kutpo dutpo kutvo lutko lemdo mutdo."],"drafted":false}');
INSERT INTO "cell" VALUES('7911bf2ae05aad3050d0','','source',1,'["950a1f47370d4fae8d30fee76fa13bc6"]','{"end":171,"tail":"\nMalko mempo pemgo fikgo fikko membo kembo.\nDikvo kutpo dutpo kutvo lutko lemdo mutdo.\nPutpo laldo femdo demgo pikgo maldo lalbo.\nRalko nempo fembo nutdo putgo dutbo rikbo.","spans":[[1,43],[44,86],[87,129],[130,172]],"labels":[],"parts":[["cfdff017227cf9e48115",0,171,1]]}');
INSERT INTO "cell" VALUES('7911bf2ae05aad3050d0','ann','mark 0 42',1,'["a3b08affe06f487b99c81174dc7e7b03"]','null');
INSERT INTO "cell" VALUES('7911bf2ae05aad3050d0','bob','mark 86 128',1,'["5f816d66f9b540e5af75173c3ac8064a"]','["positive",null,[]]');
CREATE TABLE change (
	subject VARCHAR NOT NULL, 
	owner VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	action_id VARCHAR NOT NULL, 
	depth INTEGER NOT NULL, 
	supersedes VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	CONSTRAINT pk_change PRIMARY KEY (subject, owner, "key", action_id)
);
INSERT INTO "change" VALUES('88e2ab812dd00c21dbec','unnamed','accepted 0 52','5cf21e1d89bbfd81cb58',0,'[]','{"basis":"","bulk":false,"layer":[[21,52,"negative",null,[]]],"in":""}');
INSERT INTO "change" VALUES('c4363568c03a81688006','ann','mark 129 171','4b06a09720ad498592892d9099e665de',1,'[]','["redundant",86,[]]');
INSERT INTO "change" VALUES('c4363568c03a81688006','ann','mark 86 128','4b06a09720ad498592892d9099e665de',1,'[]','["positive",null,[]]');
INSERT INTO "change" VALUES('c4363568c03a81688006','ann','accepted 0 171','cf59c408be364c49b25859a8b04b9638',1,'[]','{"basis":"f10ae079c3f04e8a7361","bulk":false,"layer":[[0,42,"negative",null,[]],[43,85,"positive",null,[]],[86,128,"positive",null,[]],[129,171,"redundant",86,[]]],"in":"c4363568c03a81688006"}');
INSERT INTO "change" VALUES('c4363568c03a81688006','bob','mark 0 42','7a8e4eca9b0e4a3d8d0372d31f9869b8',1,'[]','["positive",null,[]]');
INSERT INTO "change" VALUES('c4363568c03a81688006','bob','mark 43 85','6721d05ddff046fdbcfd692fcbc3a111',1,'[]','["negative",null,[]]');
INSERT INTO "change" VALUES('c4363568c03a81688006','','ruling 43 85','5c19a005b54d4672b71304d440234e2b',1,'[]','["positive",null,[],"bob"]');
INSERT INTO "change" VALUES('b9570347741cc72538bf','','kept 11 26','1eebcda82179412faef474eeb7660692',1,'[]','{"spans":[[11,18]],"by":"ann"}');
INSERT INTO "change" VALUES('b9570347741cc72538bf','','boundary 6','f8afd301b58c467fb7273847b6bc8faf',1,'[]','true');
INSERT INTO "change" VALUES('b9570347741cc72538bf','','hold','3e3bb19530c2453c9ef16c1b2d6a0aca',1,'[]','["flagged","要確認"]');
INSERT INTO "change" VALUES('a4b616e7b232d8a977bb','','beneath 0 42','4a20c4c0e2e349e19b5f624af5b62ff5',1,'[]','["negative",null,[]]');
INSERT INTO "change" VALUES('a4b616e7b232d8a977bb','','beneath 43 85','4a20c4c0e2e349e19b5f624af5b62ff5',1,'[]','["positive",null,[]]');
INSERT INTO "change" VALUES('a4b616e7b232d8a977bb','','boundary 43','4a20c4c0e2e349e19b5f624af5b62ff5',1,'[]','false');
INSERT INTO "change" VALUES('a4b616e7b232d8a977bb','bob','accepted 0 171','9af8a71d1a7a4a00b2f8ac1153102f7b',1,'[]','{"basis":"b7c7fae8f678a4c2f39a","bulk":false,"layer":[[0,85,"positive",null,[]],[86,128,"negative",null,[]],[129,171,"negative",null,[]]],"in":"a4b616e7b232d8a977bb"}');
INSERT INTO "change" VALUES('a4b616e7b232d8a977bb','','source','a3f904e2f24a436f8777e98e5330ce58',1,'[]','{"end":128,"tail":"","parts":[],"spans":[],"labels":[]}');
INSERT INTO "change" VALUES('speech b+000129','','present','a3f904e2f24a436f8777e98e5330ce58',1,'[]','true');
INSERT INTO "change" VALUES('7911bf2ae05aad3050d0','','source','950a1f47370d4fae8d30fee76fa13bc6',1,'[]','{"end":171,"tail":"\nMalko mempo pemgo fikgo fikko membo kembo.\nDikvo kutpo dutpo kutvo lutko lemdo mutdo.\nPutpo laldo femdo demgo pikgo maldo lalbo.\nRalko nempo fembo nutdo putgo dutbo rikbo.","spans":[[1,43],[44,86],[87,129],[130,172]],"labels":[],"parts":[["cfdff017227cf9e48115",0,171,1]]}');
INSERT INTO "change" VALUES('7911bf2ae05aad3050d0','','references','950a1f47370d4fae8d30fee76fa13bc6',1,'[]','{"references":["Kikbo kikko galgo likko putvo demdo gemdo. Dikvo kutpo dutpo kutvo lutko lemdo mutdo."],"drafted":false}');
INSERT INTO "change" VALUES('7911bf2ae05aad3050d0','','limit','950a1f47370d4fae8d30fee76fa13bc6',1,'[]','14');
INSERT INTO "change" VALUES('speech d','','present','950a1f47370d4fae8d30fee76fa13bc6',1,'[]','false');
INSERT INTO "change" VALUES('cfdff017227cf9e48115','bob','mark 86 128','5f816d66f9b540e5af75173c3ac8064a',1,'[]','["redundant",["7911bf2ae05aad3050d0",86],[]]');
INSERT INTO "change" VALUES('7911bf2ae05aad3050d0','bob','mark 86 128','5f816d66f9b540e5af75173c3ac8064a',1,'[]','["positive",null,[]]');
INSERT INTO "change" VALUES('f24627940f916ce622dc','','references','21e4e6f2567847ff81fe07478250a306',1,'[]','{"references":["Gikko palko baldo femvo dikdo balpo fikgo."],"drafted":true}');
INSERT INTO "change" VALUES('f24627940f916ce622dc','','limit','9fb5203277244575ba76aa745b424656',1,'[]','9');
INSERT INTO "change" VALUES('291af0360dec484dfc77','','limit','9fb5203277244575ba76aa745b424656',1,'[]','9');
INSERT INTO "change" VALUES('291af0360dec484dfc77','','references','21e4e6f2567847ff81fe07478250a306',1,'[]','{"references":["Gikko palko baldo femvo dikdo balpo fikgo."],"drafted":true}');
INSERT INTO "change" VALUES('caf4089d5ee94ad4c382','','hold','46f9fc6c3efe4969ba0c725c08a1f1f3',1,'[]','["excluded",""]');
INSERT INTO "change" VALUES('caf4089d5ee94ad4c382','','hold','0ea6cd9ef63a4243bdfec69146977bbc',2,'["46f9fc6c3efe4969ba0c725c08a1f1f3"]','[null,""]');
INSERT INTO "change" VALUES('caf4089d5ee94ad4c382','','hold','a4006683937940a4a14fda2c89597704',3,'["0ea6cd9ef63a4243bdfec69146977bbc"]','["excluded",""]');
INSERT INTO "change" VALUES('291af0360dec484dfc77','bob','accepted 0 214','6fbe518927e04cf1a77b4cd9c6ef7d1f',1,'[]','{"basis":"4b9eced3daff2efafb58","bulk":true,"layer":[[0,42,"negative",null,[]],[43,85,"negative",null,[]],[86,128,"positive",null,[]],[129,171,"negative",null,[]],[172,214,"negative",null,[]]],"in":"291af0360dec484dfc77"}');
INSERT INTO "change" VALUES('speech copy','','present','5796c57128664929bfcae6816275536f',1,'[]','false');
INSERT INTO "change" VALUES('speech labelled','','present','5796c57128664929bfcae6816275536f',1,'[]','false');
INSERT INTO "change" VALUES('speech labelled','','present','2af0190090c24ba6b276fe84a0c40e15',2,'["5796c57128664929bfcae6816275536f"]','true');
INSERT INTO "change" VALUES('7911bf2ae05aad3050d0','ann','mark 0 42','a3b08affe06f487b99c81174dc7e7b03',1,'[]','["positive",null,[]]');
CREATE TABLE containment (
	outer_key VARCHAR NOT NULL, 
	inner_key VARCHAR NOT NULL, 
	CONSTRAINT pk_containment PRIMARY KEY (outer_key, inner_key)
);
INSERT INTO "containment" VALUES('c2edc65ea8a037b95452','fbae1db0b84b512f01ac');
CREATE TABLE content (
	id VARCHAR NOT NULL, 
	subject VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	lineage VARCHAR NOT NULL, 
	contains VARCHAR NOT NULL, 
	auto VARCHAR NOT NULL, 
	record VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	CONSTRAINT pk_content PRIMARY KEY (id)
);
INSERT INTO "content" VALUES('a','c4363568c03a81688006',1,'{"digest":"e082cd6d69afa3294ccf","replaced":[],"moves":0,"cut_from":"","parts":[]}','[]','{"labeller":"coverage","basis":"c4363568c03a81688006","spans":[0,42,43,85,86,128,129,171],"marks":[0,["positive",null,[]],0,0],"chances":[0.0,1.0,0.0,0.0],"uncovered":0.0}','{"limit":7,"multi_topic":false,"title":"","topic":"","speaker":"","meta":{},"note":"","drafted":false,"references":["Putdo pikvo rikdo kalvo rembo lutdo lutko."],"language":"en","documents":[],"split":"train","status":"unreviewed","sentences":[[0,42],[43,85],[86,128],[129,171]]}','Ralko kikgo nemdo malgo pemvo rutko bikpo.
Putdo pikvo rikdo kalvo rembo lutdo lutko.
Demko gikpo gemdo palvo butpo bemko demdo.
Nalpo nikbo bemgo mutvo rutko pemdo rikpo.');
INSERT INTO "content" VALUES('b','a4b616e7b232d8a977bb',2,'{"digest":"aa443368081f0ea97584","replaced":[],"moves":0,"cut_from":"","parts":[]}','[]','{"labeller":"coverage","basis":"be376e830f38ded416d5","spans":[0,85,86,128],"marks":[["positive",null,[]],0],"chances":[1.0,0.0],"uncovered":0.0}','{"limit":7,"multi_topic":false,"title":"","topic":"","speaker":"","meta":{},"note":"","drafted":false,"references":["Kemdo baldo balvo butbo rutgo faldo lutgo."],"language":"en","documents":[],"split":"train","status":"unreviewed","sentences":[[0,42],[43,85],[86,128],[129,171]]}','Gemdo mikpo dalvo memgo memvo mutko lutdo.
Kemdo baldo balvo butbo rutgo faldo lutgo.
Gikpo lalpo butdo rempo kempo dikdo memdo.
Lempo futpo fikdo ralpo kalgo palvo dikbo.');
INSERT INTO "content" VALUES('c','7911bf2ae05aad3050d0',3,'{"digest":"0b35b1a8608f8c92967e","replaced":[],"moves":0,"cut_from":"","parts":[]}','[]','{"labeller":"coverage","basis":"2a926098e5cd792ef3cb","spans":[0,42,43,85,86,128,129,171,172,214,215,257,258,300,301,343],"marks":[0,["positive",null,[]],0,0,0,["positive",null,[]],0,0],"chances":[0.0,1.0,0.0,0.0,0.0,1.0,0.0,0.0],"uncovered":0.0}','{"limit":7,"multi_topic":false,"title":"","topic":"","speaker":"","meta":{},"note":"","drafted":false,"references":["Kikbo kikko galgo likko putvo demdo gemdo."],"language":"en","documents":[],"split":"train","status":"unreviewed","sentences":[[0,42],[43,85],[86,128],[129,171]]}','Galpo ralgo mutpo ralpo kemdo malgo mikvo.
Kikbo kikko galgo likko putvo demdo gemdo.
Kalpo mutpo kikgo nikvo fempo kemvo dutko.
Rikbo malgo dembo rutdo putdo fikvo nikbo.');
INSERT INTO "content" VALUES('d','cfdff017227cf9e48115',4,'{"digest":"b6f67047320c709c33be","replaced":[],"moves":0,"cut_from":"","parts":[]}','[]','{"labeller":"coverage","basis":"cfdff017227cf9e48115","spans":[0,42,43,85,86,128,129,171],"marks":[0,["positive",null,[]],0,0],"chances":[0.0,1.0,0.0,0.0],"uncovered":0.0}','{"limit":7,"multi_topic":false,"title":"","topic":"","speaker":"","meta":{},"note":"","drafted":false,"references":["Dikvo kutpo dutpo kutvo lutko lemdo mutdo."],"language":"en","documents":[],"split":"train","status":"unreviewed","sentences":[[0,42],[43,85],[86,128],[129,171]]}','Malko mempo pemgo fikgo fikko membo kembo.
Dikvo kutpo dutpo kutvo lutko lemdo mutdo.
Putpo laldo femdo demgo pikgo maldo lalbo.
Ralko nempo fembo nutdo putgo dutbo rikbo.');
INSERT INTO "content" VALUES('copy','c4363568c03a81688006',6,'{"digest":"e082cd6d69afa3294ccf","replaced":[],"moves":0,"cut_from":"","parts":[]}','[]','{"labeller":"coverage","basis":"c4363568c03a81688006","spans":[0,42,43,85,86,128,129,171],"marks":[0,["positive",null,[]],0,0],"chances":[0.0,1.0,0.0,0.0],"uncovered":0.0}','{"limit":7,"multi_topic":false,"title":"","topic":"","speaker":"","meta":{},"note":"","drafted":false,"references":["Putdo pikvo rikdo kalvo rembo lutdo lutko."],"language":"en","documents":[],"split":"train","status":"unreviewed","sentences":[[0,42],[43,85],[86,128],[129,171]]}','Ralko kikgo nemdo malgo pemvo rutko bikpo.
Putdo pikvo rikdo kalvo rembo lutdo lutko.
Demko gikpo gemdo palvo butpo bemko demdo.
Nalpo nikbo bemgo mutvo rutko pemdo rikpo.');
INSERT INTO "content" VALUES('t','caf4089d5ee94ad4c382',7,'{"digest":"28b6cb14501aca79c273","replaced":[],"moves":0,"cut_from":"","parts":[]}','[]','{"labeller":"coverage","basis":"caf4089d5ee94ad4c382","spans":[0,42,43,85],"marks":[0,["positive",null,[]]],"chances":[0.0,1.0],"uncovered":0.0}','{"limit":7,"multi_topic":false,"title":"","topic":"","speaker":"","meta":{},"note":"","drafted":false,"references":["Bemvo lemvo bemgo nalgo ralbo galpo lembo."],"language":"en","documents":[],"split":"test","status":"unreviewed","sentences":[[0,42],[43,85]]}','Kikpo gikpo kaldo kemdo kutvo rikpo pemdo.
Bemvo lemvo bemgo nalgo ralbo galpo lembo.');
INSERT INTO "content" VALUES('labelled','88e2ab812dd00c21dbec',8,'{"digest":"ee7c010a3194f070d4f5","replaced":[],"moves":0,"cut_from":"","parts":[]}','[]','{"labeller":"coverage","basis":"88e2ab812dd00c21dbec"}','{"limit":25,"multi_topic":false,"title":"","topic":"","speaker":"","meta":{},"note":"","drafted":false,"references":[],"language":"en","documents":[],"split":"train","status":"unreviewed","sentences":[[0,20,"positive",null,[]],[21,52]]}','A label from a file.
A reviewer''s label from a file.');
INSERT INTO "content" VALUES('j','b9570347741cc72538bf',9,'{"digest":"fd76cad6aec291284f41","replaced":[],"moves":0,"cut_from":"","parts":[]}','[]','{"labeller":"coverage","basis":"b9570347741cc72538bf","spans":[0,11,11,26,26,38],"marks":[0,["positive",null,[1]],["positive",null,[2]]],"chances":[0.0,1.0,1.0],"uncovered":0.0}','{"limit":50,"multi_topic":true,"title":"","topic":"","speaker":"架空　太郎","meta":{"会議":"架空市議会"},"note":"","drafted":false,"references":["〔1〕堤防の強化を。〔2〕避難所を増やせ。"],"language":"ja","documents":[],"split":"train","status":"unreviewed","sentences":[[0,11],[11,26],[26,38]]}','防災について伺います。𠮷野川の堤防を強化すべきです。避難所も増やすべきです。');
INSERT INTO "content" VALUES('b+000129','56cb6b9dd802a192b96c',2,'{"digest":"4a603934141f905df63c","replaced":[],"moves":0,"cut_from":"b","parts":[["a4b616e7b232d8a977bb",129,171,0]]}','[]','{"labeller":"coverage","basis":"ebaa6f9d2d0128f5a1da"}','{"limit":7,"multi_topic":false,"title":"","topic":"","speaker":"","meta":{},"note":"","drafted":false,"references":[],"language":"en","documents":[],"split":"train","status":"unreviewed","sentences":[[0,42]]}','Lempo futpo fikdo ralpo kalgo palvo dikbo.');
INSERT INTO "content" VALUES('e','291af0360dec484dfc77',5,'{"digest":"1bb82ed08ed961d01785","replaced":["f1c2fdb9f8b960142db1"],"moves":0,"cut_from":"","parts":[]}','[]','{"labeller":"coverage","basis":"5eecbcf117d4e8c1cb90","spans":[0,42,43,85,86,128,129,171,172,214],"marks":[0,0,["positive",null,[]],0,0],"chances":[0.0,0.0,1.0,0.0,0.0],"uncovered":0.0}','{"limit":7,"multi_topic":false,"title":"","topic":"","speaker":"","meta":{},"note":"","drafted":false,"references":["Kalko lalpo laldo dutdo nemko lalgo rikgo."],"language":"en","documents":[],"split":"train","status":"unreviewed","sentences":[[0,42],[43,85],[86,128],[129,171],[172,214]]}','Lutgo bikvo galbo kaldo gikgo lemgo butgo.
Kalko lalpo laldo dutdo nemko lalgo rikgo.
Gikko palko baldo femvo dikdo balpo fikgo.
Kemdo nembo gikdo femdo nikko remko mutgo.
Gutvo bempo rutko fempo putdo pemgo memdo.');
CREATE TABLE curator_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT pk_curator_version PRIMARY KEY (version_num)
);
INSERT INTO "curator_version" VALUES('0002');
CREATE TABLE listing (
	id VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	subject VARCHAR NOT NULL, 
	source_key VARCHAR NOT NULL, 
	opening VARCHAR NOT NULL, 
	leads BOOLEAN NOT NULL, 
	split VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	speaker VARCHAR NOT NULL, 
	topic VARCHAR NOT NULL, 
	referenced BOOLEAN NOT NULL, 
	sentences INTEGER NOT NULL, 
	positive INTEGER NOT NULL, 
	negative INTEGER NOT NULL, 
	redundant INTEGER NOT NULL, 
	disputed INTEGER NOT NULL, 
	corrections INTEGER NOT NULL, 
	accepts INTEGER NOT NULL, 
	worker VARCHAR NOT NULL, 
	digest BIGINT NOT NULL, 
	lot DOUBLE NOT NULL, 
	rank DOUBLE NOT NULL, 
	doubt DOUBLE NOT NULL, 
	reason VARCHAR NOT NULL, 
	n INTEGER NOT NULL, 
	CONSTRAINT pk_listing PRIMARY KEY (id)
);
INSERT INTO "listing" VALUES('j',9,'b9570347741cc72538bf','b85b2b08db0909a28c33','防災について伺います。𠮷野川の堤防を強化すべきです。避難所も',1,'train','flagged','架空　太郎','',1,4,2,2,0,0,0,0,'',979870340242,7.23983960098948386985e-01,2.0,0.0,'routine',3);
INSERT INTO "listing" VALUES('b',2,'a4b616e7b232d8a977bb','8911594cfe0c296c1124','Gemdomikpodalvomemgomemvomutko',1,'train','in-progress','','',1,2,1,1,0,0,0,0,'bob',161621223348,6.43403464857506435237e-01,0.0,0.0,'routine',1);
INSERT INTO "listing" VALUES('b+000129',2,'56cb6b9dd802a192b96c','d91b0c607c31e2d3dd61','Lempofutpofikdoralpokalgopalvo',1,'train','unreviewed','','',0,1,0,0,0,0,0,0,'',56548137676,3.39041448627547481464e-01,0.0,0.0,'no-reference',1);
INSERT INTO "listing" VALUES('t',7,'caf4089d5ee94ad4c382','e5817b924ede39fb70a0','',1,'test','excluded','','',1,2,1,1,0,0,0,0,'',146164411248,7.92786158009139541036e-01,1.79278615800913954103e+00,0.0,'held-out',1);
INSERT INTO "listing" VALUES('e',5,'291af0360dec484dfc77','c2edc65ea8a037b95452','Lutgobikvogalbokaldogikgolemgo',1,'train','reviewed','','',1,5,1,4,0,0,0,3,'bob',1053144651223,1.6056729621588772261e-01,0.0,0.0,'routine',3);
INSERT INTO "listing" VALUES('a',1,'c4363568c03a81688006','84fc4d2305bbf271dfba','Ralkokikgonemdomalgopemvorutko',1,'train','reviewed','','',1,4,2,1,1,1,1,1,'ann',355300340259,7.66452158044764075839e-01,0.0,0.0,'routine',2);
INSERT INTO "listing" VALUES('labelled',8,'88e2ab812dd00c21dbec','bcbfd839b19d21c4eafb','Alabelfromafile.Areviewer''slab',1,'train','in-progress','','',0,2,1,1,0,0,0,0,'unnamed',235637995495,5.34708708799200849171e-01,-0.0704469480170434,0.0704469480170434,'no-reference',1);
INSERT INTO "listing" VALUES('c',3,'7911bf2ae05aad3050d0','904947cf7f5d15d629a6','Galporalgomutporalpokemdomalgo',1,'train','in-progress','','',1,8,3,4,1,0,1,0,'bob',452272699929,4.729270438841481905e-01,0.0,0.0,'routine',2);
CREATE TABLE parse (
	"key" VARCHAR NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT pk_parse PRIMARY KEY ("key")
);
CREATE TABLE prediction (
	id VARCHAR NOT NULL, 
	data VARCHAR NOT NULL, 
	CONSTRAINT pk_prediction PRIMARY KEY (id)
);
CREATE TABLE run (
	number INTEGER NOT NULL, 
	id VARCHAR NOT NULL, 
	record VARCHAR NOT NULL, 
	CONSTRAINT pk_run PRIMARY KEY (number)
);
CREATE TABLE search (
	id VARCHAR NOT NULL, 
	folded VARCHAR NOT NULL, 
	CONSTRAINT pk_search PRIMARY KEY (id)
);
INSERT INTO "search" VALUES('a','a



putdo pikvo rikdo kalvo rembo lutdo lutko.
ralko kikgo nemdo malgo pemvo rutko bikpo.
putdo pikvo rikdo kalvo rembo lutdo lutko.
demko gikpo gemdo palvo butpo bemko demdo.
nalpo nikbo bemgo mutvo rutko pemdo rikpo.');
INSERT INTO "search" VALUES('t','t



bemvo lemvo bemgo nalgo ralbo galpo lembo.
kikpo gikpo kaldo kemdo kutvo rikpo pemdo.
bemvo lemvo bemgo nalgo ralbo galpo lembo.');
INSERT INTO "search" VALUES('j','j


架空 太郎
〔1〕堤防の強化を。〔2〕避難所を増やせ。
防災について伺います。𠮷野川の堤防を強化すべきです。避難所も増やすべきです。');
INSERT INTO "search" VALUES('b','b



kemdo baldo balvo butbo rutgo faldo lutgo.
gemdo mikpo dalvo memgo memvo mutko lutdo.
kemdo baldo balvo butbo rutgo faldo lutgo.
gikpo lalpo butdo rempo kempo dikdo memdo.');
INSERT INTO "search" VALUES('b+000129','b+000129



lempo futpo fikdo ralpo kalgo palvo dikbo.');
INSERT INTO "search" VALUES('c','c



kikbo kikko galgo likko putvo demdo gemdo. dikvo kutpo dutpo kutvo lutko lemdo mutdo.
galpo ralgo mutpo ralpo kemdo malgo mikvo.
kikbo kikko galgo likko putvo demdo gemdo.
kalpo mutpo kikgo nikvo fempo kemvo dutko.
rikbo malgo dembo rutdo putdo fikvo nikbo.
malko mempo pemgo fikgo fikko membo kembo.
dikvo kutpo dutpo kutvo lutko lemdo mutdo.
putpo laldo femdo demgo pikgo maldo lalbo.
ralko nempo fembo nutdo putgo dutbo rikbo.');
INSERT INTO "search" VALUES('e','e



gikko palko baldo femvo dikdo balpo fikgo.
lutgo bikvo galbo kaldo gikgo lemgo butgo.
kalko lalpo laldo dutdo nemko lalgo rikgo.
gikko palko baldo femvo dikdo balpo fikgo.
kemdo nembo gikdo femdo nikko remko mutgo.
gutvo bempo rutko fempo putdo pemgo memdo.');
INSERT INTO "search" VALUES('labelled','labelled



a label from a file.
a reviewer''s label from a file.');
CREATE TABLE setting (
	"key" VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	CONSTRAINT pk_setting PRIMARY KEY ("key")
);
INSERT INTO "setting" VALUES('labeller','"coverage"');
INSERT INTO "setting" VALUES('stamp','"65a9951b89bd4a5981ae2886fa6802ab"');
CREATE TABLE undone (
	action_id VARCHAR NOT NULL, 
	CONSTRAINT pk_undone PRIMARY KEY (action_id)
);
INSERT INTO "undone" VALUES('a3b08affe06f487b99c81174dc7e7b03');
CREATE INDEX ix_content_position ON content (position);
CREATE INDEX ix_content_subject ON content (subject);
CREATE INDEX ix_listing_queue ON listing (rank, position);
CREATE INDEX ix_listing_source_key ON listing (source_key);
CREATE INDEX ix_listing_worker ON listing (worker);
CREATE INDEX ix_listing_position ON listing (position);
CREATE INDEX ix_listing_lot ON listing (lot);
CREATE INDEX ix_containment_inner_key ON containment (inner_key);
CREATE UNIQUE INDEX ix_action_id ON action (id);
CREATE INDEX ix_action_own ON action (reviewer, seq);
CREATE INDEX ix_action_target ON action (target);
CREATE INDEX ix_change_action_id ON change (action_id);
CREATE UNIQUE INDEX ix_run_id ON run (id);
COMMIT;
