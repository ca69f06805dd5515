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
INSERT INTO "action" VALUES(1,'912e17a1868b536437c6','ann','2027-01-02T10:37:51+00:00','import','',0,'','','[]');
INSERT INTO "action" VALUES(2,'9361d9382c4549209c31cac3d4ead787','ann','2027-01-02T10:37:51+00:00','label','a',4,'redundant 3','','[]');
INSERT INTO "action" VALUES(3,'03e0e62f19784b3abdd69758f8420826','ann','2027-01-02T10:37:51+00:00','accept','a',0,'','','[]');
INSERT INTO "action" VALUES(4,'bc50af4ae4fe4c57ae16fa9c72dc91dd','bob','2027-01-02T10:37:51+00:00','label','a',1,'positive','','[]');
INSERT INTO "action" VALUES(5,'a6615f4fc4724107a11358c87f8eff6d','bob','2027-01-02T10:37:51+00:00','label','a',2,'negative','','[]');
INSERT INTO "action" VALUES(6,'2c795704fc5f4968bb20406ebbec5812','bob','2027-01-02T10:37:51+00:00','adjudicate','a',2,'positive','','[]');
INSERT INTO "action" VALUES(7,'6fbfff908be943fa81defac85751d470','ann','2027-01-02T10:37:51+00:00','segments','j',2,'','','[]');
INSERT INTO "action" VALUES(8,'162f4c6ee8f74bf0be2fdedfc747916d','ann','2027-01-02T10:37:51+00:00','cut-sentence','j',1,'','','[]');
INSERT INTO "action" VALUES(9,'7a1a42050feb4242a7fb514742fcd33b','ann','2027-01-02T10:37:51+00:00','flag','j',0,'要確認','','[]');
INSERT INTO "action" VALUES(10,'15efaa58f2f54f4e867cf0e6c620390d','ann','2027-01-02T10:37:51+00:00','join-sentences','b',1,'','','[]');
INSERT INTO "action" VALUES(11,'63d4c92f00494892b2733fe4770f765e','ann','2027-01-02T10:37:51+00:00','cut-speech','b',2,'b+000129','','[]');
INSERT INTO "action" VALUES(12,'cffa6a39b9844dd1829fd0edcda10e5c','bob','2027-01-02T10:37:51+00:00','join-speeches','c',0,'d','','[]');
INSERT INTO "action" VALUES(13,'26854673786f4df09174332e14e134b5','ann','2027-01-02T10:37:51+00:00','reference','e',0,'Gikko palko baldo femvo dikdo balpo fikgo.','','[]');
INSERT INTO "action" VALUES(14,'e55361181c4343ed9f9ad8a12566c173','ann','2027-01-02T10:37:51+00:00','limit','e',0,'9','','[]');
INSERT INTO "action" VALUES(15,'6070ef1a1851405591c5692d89a5cee9','ann','2027-01-02T10:37:51+00:00','exclude','t',0,'','','[]');
INSERT INTO "action" VALUES(16,'a7cb0f6b67d04459925d2dbedf83fea1','ann','2027-01-02T10:37:51+00:00','include','t',0,'','','["6070ef1a1851405591c5692d89a5cee9"]');
INSERT INTO "action" VALUES(17,'05657a2ba78c45b1b70d57133e5c991c','ann','2027-01-02T10:37:51+00:00','revert','t',0,'','','["a7cb0f6b67d04459925d2dbedf83fea1"]');
INSERT INTO "action" VALUES(18,'5ca4770b51ef4dcd820581fbfbebe2e3','bob','2027-01-02T10:37:51+00:00','accept','',0,'1','','[]');
INSERT INTO "action" VALUES(19,'cf9d4c7e03224e29aad92fa3ae256cf4','ann','2027-01-02T10:37:51+00:00','remove','',0,'2','','[]');
INSERT INTO "action" VALUES(20,'d6861b956c6844d5a496a10207f36fd2','ann','2027-01-02T10:37:51+00:00','restore','',0,'1','','["cf9d4c7e03224e29aad92fa3ae256cf4"]');
INSERT INTO "action" VALUES(21,'1be0dab2647f434d90d8b148e2ebb7bc','ann','2027-01-02T10:37:51+00:00','undo','',0,'','d6861b956c6844d5a496a10207f36fd2','[]');
INSERT INTO "action" VALUES(22,'4432de4988ae4c9998042c5a330f3100','ann','2027-01-02T10:37:51+00:00','redo','',0,'','d6861b956c6844d5a496a10207f36fd2','["1be0dab2647f434d90d8b148e2ebb7bc"]');
INSERT INTO "action" VALUES(23,'44150886850943a4a2c07312fcc2a6dd','ann','2027-01-02T10:37:51+00:00','label','c',1,'positive','','[]');
INSERT INTO "action" VALUES(24,'cdf7f1c18c5a43e0b642d887a05fcffb','ann','2027-01-02T10:37:51+00:00','undo','c',0,'','44150886850943a4a2c07312fcc2a6dd','[]');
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
CREATE TABLE cell (
	subject VARCHAR NOT NULL, 
	owner VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	depth INTEGER NOT NULL, 
	heads VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	CONSTRAINT pk_cell PRIMARY KEY (subject, owner, "key")
);
INSERT INTO "cell" VALUES('88e2ab812dd00c21dbec','unnamed','accepted',0,'["912e17a1868b536437c6"]','{"basis":"","bulk":false,"layer":[[21,52,"negative",null,[]]]}');
INSERT INTO "cell" VALUES('c4363568c03a81688006','ann','mark 129 171',1,'["9361d9382c4549209c31cac3d4ead787"]','["redundant",86,[]]');
INSERT INTO "cell" VALUES('c4363568c03a81688006','ann','mark 86 128',1,'["9361d9382c4549209c31cac3d4ead787"]','["positive",null,[]]');
INSERT INTO "cell" VALUES('c4363568c03a81688006','ann','accepted',1,'["03e0e62f19784b3abdd69758f8420826"]','{"basis":"f10ae079c3f04e8a7361","bulk":false,"layer":[[0,42,"negative",null,[]],[43,85,"positive",null,[]],[86,128,"positive",null,[]],[129,171,"redundant",86,[]]]}');
INSERT INTO "cell" VALUES('c4363568c03a81688006','bob','mark 0 42',1,'["bc50af4ae4fe4c57ae16fa9c72dc91dd"]','["positive",null,[]]');
INSERT INTO "cell" VALUES('c4363568c03a81688006','bob','mark 43 85',1,'["a6615f4fc4724107a11358c87f8eff6d"]','["negative",null,[]]');
INSERT INTO "cell" VALUES('c4363568c03a81688006','','ruling 43 85',1,'["2c795704fc5f4968bb20406ebbec5812"]','["positive",null,[],"bob"]');
INSERT INTO "cell" VALUES('b9570347741cc72538bf','','kept 11 26',1,'["6fbfff908be943fa81defac85751d470"]','[[11,18]]');
INSERT INTO "cell" VALUES('b9570347741cc72538bf','','boundary 6',1,'["162f4c6ee8f74bf0be2fdedfc747916d"]','true');
INSERT INTO "cell" VALUES('b9570347741cc72538bf','','hold',1,'["7a1a42050feb4242a7fb514742fcd33b"]','["flagged","要確認"]');
INSERT INTO "cell" VALUES('a4b616e7b232d8a977bb','','boundary 43',1,'["15efaa58f2f54f4e867cf0e6c620390d"]','false');
INSERT INTO "cell" VALUES('a4b616e7b232d8a977bb','','source',1,'["63d4c92f00494892b2733fe4770f765e"]','{"end":128,"tail":"","spans":[],"labels":[]}');
INSERT INTO "cell" VALUES('speech b+000129','','present',1,'["63d4c92f00494892b2733fe4770f765e"]','true');
INSERT INTO "cell" VALUES('speech d','','present',1,'["cffa6a39b9844dd1829fd0edcda10e5c"]','false');
INSERT INTO "cell" VALUES('f24627940f916ce622dc','','references',1,'["26854673786f4df09174332e14e134b5"]','{"references":["Gikko palko baldo femvo dikdo balpo fikgo."],"drafted":true}');
INSERT INTO "cell" VALUES('f24627940f916ce622dc','','limit',1,'["e55361181c4343ed9f9ad8a12566c173"]','9');
INSERT INTO "cell" VALUES('291af0360dec484dfc77','','limit',1,'["e55361181c4343ed9f9ad8a12566c173"]','9');
INSERT INTO "cell" VALUES('291af0360dec484dfc77','','references',1,'["26854673786f4df09174332e14e134b5"]','{"references":["Gikko palko baldo femvo dikdo balpo fikgo."],"drafted":true}');
INSERT INTO "cell" VALUES('caf4089d5ee94ad4c382','','hold',3,'["05657a2ba78c45b1b70d57133e5c991c"]','["excluded",""]');
INSERT INTO "cell" VALUES('291af0360dec484dfc77','bob','accepted',1,'["5ca4770b51ef4dcd820581fbfbebe2e3"]','{"basis":"4b9eced3daff2efafb58","bulk":true,"layer":[[0,42,"negative",null,[]],[43,85,"negative",null,[]],[86,128,"positive",null,[]],[129,171,"negative",null,[]],[172,214,"negative",null,[]]]}');
INSERT INTO "cell" VALUES('speech copy','','present',1,'["cf9d4c7e03224e29aad92fa3ae256cf4"]','false');
INSERT INTO "cell" VALUES('speech labelled','','present',2,'["d6861b956c6844d5a496a10207f36fd2"]','true');
INSERT INTO "cell" VALUES('7911bf2ae05aad3050d0','','limit',1,'["cffa6a39b9844dd1829fd0edcda10e5c"]','14');
INSERT INTO "cell" VALUES('7911bf2ae05aad3050d0','','references',1,'["cffa6a39b9844dd1829fd0edcda10e5c"]','{"references":["Kikbo kikko galgo likko putvo demdo gemdo. Dikvo kutpo dutpo kutvo lutko lemdo mutdo."],"drafted":false}');
INSERT INTO "cell" VALUES('7911bf2ae05aad3050d0','','source',1,'["cffa6a39b9844dd1829fd0edcda10e5c"]','{"end":171,"tail":"\nMalko mempo pemgo fikgo fikko membo kembo.\nDikvo kutpo dutpo kutvo lutko lemdo mutdo.\nPutpo laldo femdo demgo pikgo maldo lalbo.\nRalko nempo fembo nutdo putgo dutbo rikbo.","spans":[[1,43],[44,86],[87,129],[130,172]],"labels":[]}');
INSERT INTO "cell" VALUES('7911bf2ae05aad3050d0','ann','mark 0 42',1,'["44150886850943a4a2c07312fcc2a6dd"]','null');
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
INSERT INTO "change" VALUES('88e2ab812dd00c21dbec','unnamed','accepted','912e17a1868b536437c6',0,'[]','{"basis":"","bulk":false,"layer":[[21,52,"negative",null,[]]]}');
INSERT INTO "change" VALUES('c4363568c03a81688006','ann','mark 129 171','9361d9382c4549209c31cac3d4ead787',1,'[]','["redundant",86,[]]');
INSERT INTO "change" VALUES('c4363568c03a81688006','ann','mark 86 128','9361d9382c4549209c31cac3d4ead787',1,'[]','["positive",null,[]]');
INSERT INTO "change" VALUES('c4363568c03a81688006','ann','accepted','03e0e62f19784b3abdd69758f8420826',1,'[]','{"basis":"f10ae079c3f04e8a7361","bulk":false,"layer":[[0,42,"negative",null,[]],[43,85,"positive",null,[]],[86,128,"positive",null,[]],[129,171,"redundant",86,[]]]}');
INSERT INTO "change" VALUES('c4363568c03a81688006','bob','mark 0 42','bc50af4ae4fe4c57ae16fa9c72dc91dd',1,'[]','["positive",null,[]]');
INSERT INTO "change" VALUES('c4363568c03a81688006','bob','mark 43 85','a6615f4fc4724107a11358c87f8eff6d',1,'[]','["negative",null,[]]');
INSERT INTO "change" VALUES('c4363568c03a81688006','','ruling 43 85','2c795704fc5f4968bb20406ebbec5812',1,'[]','["positive",null,[],"bob"]');
INSERT INTO "change" VALUES('b9570347741cc72538bf','','kept 11 26','6fbfff908be943fa81defac85751d470',1,'[]','[[11,18]]');
INSERT INTO "change" VALUES('b9570347741cc72538bf','','boundary 6','162f4c6ee8f74bf0be2fdedfc747916d',1,'[]','true');
INSERT INTO "change" VALUES('b9570347741cc72538bf','','hold','7a1a42050feb4242a7fb514742fcd33b',1,'[]','["flagged","要確認"]');
INSERT INTO "change" VALUES('a4b616e7b232d8a977bb','','boundary 43','15efaa58f2f54f4e867cf0e6c620390d',1,'[]','false');
INSERT INTO "change" VALUES('a4b616e7b232d8a977bb','','source','63d4c92f00494892b2733fe4770f765e',1,'[]','{"end":128,"tail":"","spans":[],"labels":[]}');
INSERT INTO "change" VALUES('speech b+000129','','present','63d4c92f00494892b2733fe4770f765e',1,'[]','true');
INSERT INTO "change" VALUES('7911bf2ae05aad3050d0','','source','cffa6a39b9844dd1829fd0edcda10e5c',1,'[]','{"end":171,"tail":"\nMalko mempo pemgo fikgo fikko membo kembo.\nDikvo kutpo dutpo kutvo lutko lemdo mutdo.\nPutpo laldo femdo demgo pikgo maldo lalbo.\nRalko nempo fembo nutdo putgo dutbo rikbo.","spans":[[1,43],[44,86],[87,129],[130,172]],"labels":[]}');
INSERT INTO "change" VALUES('7911bf2ae05aad3050d0','','references','cffa6a39b9844dd1829fd0edcda10e5c',1,'[]','{"references":["Kikbo kikko galgo likko putvo demdo gemdo. Dikvo kutpo dutpo kutvo lutko lemdo mutdo."],"drafted":false}');
INSERT INTO "change" VALUES('7911bf2ae05aad3050d0','','limit','cffa6a39b9844dd1829fd0edcda10e5c',1,'[]','14');
INSERT INTO "change" VALUES('speech d','','present','cffa6a39b9844dd1829fd0edcda10e5c',1,'[]','false');
INSERT INTO "change" VALUES('f24627940f916ce622dc','','references','26854673786f4df09174332e14e134b5',1,'[]','{"references":["Gikko palko baldo femvo dikdo balpo fikgo."],"drafted":true}');
INSERT INTO "change" VALUES('f24627940f916ce622dc','','limit','e55361181c4343ed9f9ad8a12566c173',1,'[]','9');
INSERT INTO "change" VALUES('291af0360dec484dfc77','','limit','e55361181c4343ed9f9ad8a12566c173',1,'[]','9');
INSERT INTO "change" VALUES('291af0360dec484dfc77','','references','26854673786f4df09174332e14e134b5',1,'[]','{"references":["Gikko palko baldo femvo dikdo balpo fikgo."],"drafted":true}');
INSERT INTO "change" VALUES('caf4089d5ee94ad4c382','','hold','6070ef1a1851405591c5692d89a5cee9',1,'[]','["excluded",""]');
INSERT INTO "change" VALUES('caf4089d5ee94ad4c382','','hold','a7cb0f6b67d04459925d2dbedf83fea1',2,'["6070ef1a1851405591c5692d89a5cee9"]','[null,""]');
INSERT INTO "change" VALUES('caf4089d5ee94ad4c382','','hold','05657a2ba78c45b1b70d57133e5c991c',3,'["a7cb0f6b67d04459925d2dbedf83fea1"]','["excluded",""]');
INSERT INTO "change" VALUES('291af0360dec484dfc77','bob','accepted','5ca4770b51ef4dcd820581fbfbebe2e3',1,'[]','{"basis":"4b9eced3daff2efafb58","bulk":true,"layer":[[0,42,"negative",null,[]],[43,85,"negative",null,[]],[86,128,"positive",null,[]],[129,171,"negative",null,[]],[172,214,"negative",null,[]]]}');
INSERT INTO "change" VALUES('speech copy','','present','cf9d4c7e03224e29aad92fa3ae256cf4',1,'[]','false');
INSERT INTO "change" VALUES('speech labelled','','present','cf9d4c7e03224e29aad92fa3ae256cf4',1,'[]','false');
INSERT INTO "change" VALUES('speech labelled','','present','d6861b956c6844d5a496a10207f36fd2',2,'["cf9d4c7e03224e29aad92fa3ae256cf4"]','true');
INSERT INTO "change" VALUES('7911bf2ae05aad3050d0','ann','mark 0 42','44150886850943a4a2c07312fcc2a6dd',1,'[]','["positive",null,[]]');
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
INSERT INTO "content" VALUES('a','c4363568c03a81688006',1,'{"digest":"e082cd6d69afa3294ccf","replaced":[],"moves":0,"cut_from":""}','[]','{"labeller":"coverage","basis":"c4363568c03a81688006","spans":[0,42,43,85,86,128,129,171],"marks":[0,["positive",null,[]],0,0],"chances":[0.0,1.0,0.0,0.0],"uncovered":0.0}','{"limit":7,"multi_topic":false,"title":"","topic":"","speaker":"","meta":{},"note":"","drafted":false,"references":["Putdo pikvo rikdo kalvo rembo lutdo lutko."],"language":"en","documents":[],"split":"train","status":"unreviewed","sentences":[[0,42],[43,85],[86,128],[129,171]]}','Ralko kikgo nemdo malgo pemvo rutko bikpo.
Putdo pikvo rikdo kalvo rembo lutdo lutko.
Demko gikpo gemdo palvo butpo bemko demdo.
Nalpo nikbo bemgo mutvo rutko pemdo rikpo.');
INSERT INTO "content" VALUES('b','a4b616e7b232d8a977bb',2,'{"digest":"aa443368081f0ea97584","replaced":[],"moves":0,"cut_from":""}','[]','{"labeller":"coverage","basis":"be376e830f38ded416d5","spans":[0,85,86,128],"marks":[["positive",null,[]],0],"chances":[1.0,0.0],"uncovered":0.0}','{"limit":7,"multi_topic":false,"title":"","topic":"","speaker":"","meta":{},"note":"","drafted":false,"references":["Kemdo baldo balvo butbo rutgo faldo lutgo."],"language":"en","documents":[],"split":"train","status":"unreviewed","sentences":[[0,42],[43,85],[86,128],[129,171]]}','Gemdo mikpo dalvo memgo memvo mutko lutdo.
Kemdo baldo balvo butbo rutgo faldo lutgo.
Gikpo lalpo butdo rempo kempo dikdo memdo.
Lempo futpo fikdo ralpo kalgo palvo dikbo.');
INSERT INTO "content" VALUES('c','7911bf2ae05aad3050d0',3,'{"digest":"0b35b1a8608f8c92967e","replaced":[],"moves":0,"cut_from":""}','[]','{"labeller":"coverage","basis":"2a926098e5cd792ef3cb","spans":[0,42,43,85,86,128,129,171,172,214,215,257,258,300,301,343],"marks":[0,["positive",null,[]],0,0,0,["positive",null,[]],0,0],"chances":[0.0,1.0,0.0,0.0,0.0,1.0,0.0,0.0],"uncovered":0.0}','{"limit":7,"multi_topic":false,"title":"","topic":"","speaker":"","meta":{},"note":"","drafted":false,"references":["Kikbo kikko galgo likko putvo demdo gemdo."],"language":"en","documents":[],"split":"train","status":"unreviewed","sentences":[[0,42],[43,85],[86,128],[129,171]]}','Galpo ralgo mutpo ralpo kemdo malgo mikvo.
Kikbo kikko galgo likko putvo demdo gemdo.
Kalpo mutpo kikgo nikvo fempo kemvo dutko.
Rikbo malgo dembo rutdo putdo fikvo nikbo.');
INSERT INTO "content" VALUES('d','cfdff017227cf9e48115',4,'{"digest":"b6f67047320c709c33be","replaced":[],"moves":0,"cut_from":""}','[]','{"labeller":"coverage","basis":"cfdff017227cf9e48115","spans":[0,42,43,85,86,128,129,171],"marks":[0,["positive",null,[]],0,0],"chances":[0.0,1.0,0.0,0.0],"uncovered":0.0}','{"limit":7,"multi_topic":false,"title":"","topic":"","speaker":"","meta":{},"note":"","drafted":false,"references":["Dikvo kutpo dutpo kutvo lutko lemdo mutdo."],"language":"en","documents":[],"split":"train","status":"unreviewed","sentences":[[0,42],[43,85],[86,128],[129,171]]}','Malko mempo pemgo fikgo fikko membo kembo.
Dikvo kutpo dutpo kutvo lutko lemdo mutdo.
Putpo laldo femdo demgo pikgo maldo lalbo.
Ralko nempo fembo nutdo putgo dutbo rikbo.');
INSERT INTO "content" VALUES('copy','c4363568c03a81688006',6,'{"digest":"e082cd6d69afa3294ccf","replaced":[],"moves":0,"cut_from":""}','[]','{"labeller":"coverage","basis":"c4363568c03a81688006","spans":[0,42,43,85,86,128,129,171],"marks":[0,["positive",null,[]],0,0],"chances":[0.0,1.0,0.0,0.0],"uncovered":0.0}','{"limit":7,"multi_topic":false,"title":"","topic":"","speaker":"","meta":{},"note":"","drafted":false,"references":["Putdo pikvo rikdo kalvo rembo lutdo lutko."],"language":"en","documents":[],"split":"train","status":"unreviewed","sentences":[[0,42],[43,85],[86,128],[129,171]]}','Ralko kikgo nemdo malgo pemvo rutko bikpo.
Putdo pikvo rikdo kalvo rembo lutdo lutko.
Demko gikpo gemdo palvo butpo bemko demdo.
Nalpo nikbo bemgo mutvo rutko pemdo rikpo.');
INSERT INTO "content" VALUES('t','caf4089d5ee94ad4c382',7,'{"digest":"28b6cb14501aca79c273","replaced":[],"moves":0,"cut_from":""}','[]','{"labeller":"coverage","basis":"caf4089d5ee94ad4c382","spans":[0,42,43,85],"marks":[0,["positive",null,[]]],"chances":[0.0,1.0],"uncovered":0.0}','{"limit":7,"multi_topic":false,"title":"","topic":"","speaker":"","meta":{},"note":"","drafted":false,"references":["Bemvo lemvo bemgo nalgo ralbo galpo lembo."],"language":"en","documents":[],"split":"test","status":"unreviewed","sentences":[[0,42],[43,85]]}','Kikpo gikpo kaldo kemdo kutvo rikpo pemdo.
Bemvo lemvo bemgo nalgo ralbo galpo lembo.');
INSERT INTO "content" VALUES('labelled','88e2ab812dd00c21dbec',8,'{"digest":"ee7c010a3194f070d4f5","replaced":[],"moves":0,"cut_from":""}','[]','{"labeller":"coverage","basis":"88e2ab812dd00c21dbec"}','{"limit":25,"multi_topic":false,"title":"","topic":"","speaker":"","meta":{},"note":"","drafted":false,"references":[],"language":"en","documents":[],"split":"train","status":"unreviewed","sentences":[[0,20,"positive",null,[]],[21,52]]}','A label from a file.
A reviewer''s label from a file.');
INSERT INTO "content" VALUES('j','b9570347741cc72538bf',9,'{"digest":"fd76cad6aec291284f41","replaced":[],"moves":0,"cut_from":""}','[]','{"labeller":"coverage","basis":"b9570347741cc72538bf","spans":[0,11,11,26,26,38],"marks":[0,["positive",null,[1]],["positive",null,[2]]],"chances":[0.0,1.0,1.0],"uncovered":0.0}','{"limit":50,"multi_topic":true,"title":"","topic":"","speaker":"架空　太郎","meta":{"会議":"架空市議会"},"note":"","drafted":false,"references":["〔1〕堤防の強化を。〔2〕避難所を増やせ。"],"language":"ja","documents":[],"split":"train","status":"unreviewed","sentences":[[0,11],[11,26],[26,38]]}','防災について伺います。𠮷野川の堤防を強化すべきです。避難所も増やすべきです。');
INSERT INTO "content" VALUES('b+000129','4f90e848c6f58b6cb96c',2,'{"digest":"4a603934141f905df63c","replaced":[],"moves":0,"cut_from":"b"}','[]','{"labeller":"coverage","basis":"ebaa6f9d2d0128f5a1da"}','{"limit":7,"multi_topic":false,"title":"","topic":"","speaker":"","meta":{},"note":"","drafted":false,"references":[],"language":"en","documents":[],"split":"train","status":"unreviewed","sentences":[[0,42]]}','Lempo futpo fikdo ralpo kalgo palvo dikbo.');
INSERT INTO "content" VALUES('e','291af0360dec484dfc77',5,'{"digest":"1bb82ed08ed961d01785","replaced":["f1c2fdb9f8b960142db1"],"moves":0,"cut_from":""}','[]','{"labeller":"coverage","basis":"5eecbcf117d4e8c1cb90","spans":[0,42,43,85,86,128,129,171,172,214],"marks":[0,0,["positive",null,[]],0,0],"chances":[0.0,0.0,1.0,0.0,0.0],"uncovered":0.0}','{"limit":7,"multi_topic":false,"title":"","topic":"","speaker":"","meta":{},"note":"","drafted":false,"references":["Kalko lalpo laldo dutdo nemko lalgo rikgo."],"language":"en","documents":[],"split":"train","status":"unreviewed","sentences":[[0,42],[43,85],[86,128],[129,171],[172,214]]}','Lutgo bikvo galbo kaldo gikgo lemgo butgo.
Kalko lalpo laldo dutdo nemko lalgo rikgo.
Gikko palko baldo femvo dikdo balpo fikgo.
Kemdo nembo gikdo femdo nikko remko mutgo.
Gutvo bempo rutko fempo putdo pemgo memdo.');
CREATE TABLE curator_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT pk_curator_version PRIMARY KEY (version_num)
);
INSERT INTO "curator_version" VALUES('0001');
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
INSERT INTO "listing" VALUES('b',2,'a4b616e7b232d8a977bb','8911594cfe0c296c1124','Gemdomikpodalvomemgomemvomutko',1,'train','in-progress','','',1,2,1,1,0,0,0,0,'',682292648509,6.43403464857506435237e-01,0.0,0.0,'routine',1);
INSERT INTO "listing" VALUES('b+000129',2,'4f90e848c6f58b6cb96c','d91b0c607c31e2d3dd61','Lempofutpofikdoralpokalgopalvo',1,'train','unreviewed','','',0,1,0,0,0,0,0,0,'',56548137676,3.10804860847344599505e-01,0.0,0.0,'no-reference',1);
INSERT INTO "listing" VALUES('t',7,'caf4089d5ee94ad4c382','e5817b924ede39fb70a0','',1,'test','excluded','','',1,2,1,1,0,0,0,0,'',146164411248,7.92786158009139541036e-01,1.79278615800913954103e+00,0.0,'held-out',1);
INSERT INTO "listing" VALUES('e',5,'291af0360dec484dfc77','c2edc65ea8a037b95452','Lutgobikvogalbokaldogikgolemgo',1,'train','reviewed','','',1,5,1,4,0,0,0,3,'bob',1053144651223,1.6056729621588772261e-01,0.0,0.0,'routine',3);
INSERT INTO "listing" VALUES('a',1,'c4363568c03a81688006','84fc4d2305bbf271dfba','Ralkokikgonemdomalgopemvorutko',1,'train','reviewed','','',1,4,2,1,1,1,1,1,'ann',355300340259,7.66452158044764075839e-01,0.0,0.0,'routine',2);
INSERT INTO "listing" VALUES('labelled',8,'88e2ab812dd00c21dbec','bcbfd839b19d21c4eafb','Alabelfromafile.Areviewer''slab',1,'train','in-progress','','',0,2,1,1,0,0,0,0,'unnamed',235637995495,5.34708708799200849171e-01,-0.0704469480170434,0.0704469480170434,'no-reference',1);
INSERT INTO "listing" VALUES('c',3,'7911bf2ae05aad3050d0','904947cf7f5d15d629a6','Galporalgomutporalpokemdomalgo',1,'train','in-progress','','',1,8,2,6,0,0,0,0,'',958112182834,4.729270438841481905e-01,0.0,0.0,'routine',2);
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
INSERT INTO "setting" VALUES('stamp','"9229fa0fe6e6464fb50ad7c07e2aa1ac"');
CREATE TABLE undone (
	action_id VARCHAR NOT NULL, 
	CONSTRAINT pk_undone PRIMARY KEY (action_id)
);
INSERT INTO "undone" VALUES('44150886850943a4a2c07312fcc2a6dd');
CREATE INDEX ix_content_position ON content (position);
CREATE INDEX ix_content_subject ON content (subject);
CREATE INDEX ix_listing_position ON listing (position);
CREATE INDEX ix_listing_worker ON listing (worker);
CREATE INDEX ix_listing_queue ON listing (rank, position);
CREATE INDEX ix_listing_lot ON listing (lot);
CREATE INDEX ix_listing_source_key ON listing (source_key);
CREATE INDEX ix_containment_inner_key ON containment (inner_key);
CREATE INDEX ix_action_target ON action (target);
CREATE INDEX ix_action_own ON action (reviewer, seq);
CREATE UNIQUE INDEX ix_action_id ON action (id);
CREATE INDEX ix_change_action_id ON change (action_id);
CREATE UNIQUE INDEX ix_run_id ON run (id);
COMMIT;
