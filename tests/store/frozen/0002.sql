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
INSERT INTO "action" VALUES(1,'5cf21e1d89bbfd81cb58','ann','2027-01-02T13:00:12+00:00','import','',0,'','','[]');
INSERT INTO "action" VALUES(2,'e5ff0677a79f41abb7522f755359eafc','ann','2027-01-02T13:00:12+00:00','label','a',4,'redundant 3','','[]');
INSERT INTO "action" VALUES(3,'c377ef1e602a45e781a94e20b338d47c','ann','2027-01-02T13:00:12+00:00','accept','a',0,'','','[]');
INSERT INTO "action" VALUES(4,'1eb3d129023a4a7dbf37b3a3dcfe605e','bob','2027-01-02T13:00:12+00:00','label','a',1,'positive','','[]');
INSERT INTO "action" VALUES(5,'5a58e971d74c45a3ac7eadcc55130d09','bob','2027-01-02T13:00:12+00:00','label','a',2,'negative','','[]');
INSERT INTO "action" VALUES(6,'e4153682c3bc47f2a0c1dc311702da17','bob','2027-01-02T13:00:12+00:00','adjudicate','a',2,'positive','','[]');
INSERT INTO "action" VALUES(7,'7c302e1a3de541199ad98cf3ec72b77b','ann','2027-01-02T13:00:12+00:00','segments','j',2,'','','[]');
INSERT INTO "action" VALUES(8,'bae482d298914bb4b1805da7c5525510','ann','2027-01-02T13:00:12+00:00','cut-sentence','j',1,'','','[]');
INSERT INTO "action" VALUES(9,'f98ba73b71ae403384e86a2e0e4f14fb','ann','2027-01-02T13:00:12+00:00','flag','j',0,'要確認','','[]');
INSERT INTO "action" VALUES(10,'3d64db6146a64a4b9e7804b4c9a83489','ann','2027-01-02T13:00:12+00:00','join-sentences','b',1,'','','[]');
INSERT INTO "action" VALUES(11,'6f239d12f9344536a2aa3aa2b6540985','bob','2027-01-02T13:00:12+00:00','accept','b',0,'','','[]');
INSERT INTO "action" VALUES(12,'3a35fd7948d4407781a473dc45c00238','ann','2027-01-02T13:00:12+00:00','cut-speech','b',2,'b+000129','','[]');
INSERT INTO "action" VALUES(13,'373294801bb7499e903fa007db4a3bd6','bob','2027-01-02T13:00:12+00:00','join-speeches','c',0,'d','','[]');
INSERT INTO "action" VALUES(14,'492d8fa2144b4e089510e240b9b24efb','bob','2027-01-02T13:00:12+00:00','label','c',7,'redundant 3','','[]');
INSERT INTO "action" VALUES(15,'b03fad187d8c4c70981b450cd1b150e6','ann','2027-01-02T13:00:12+00:00','reference','e',0,'Gikko palko baldo femvo dikdo balpo fikgo.','','[]');
INSERT INTO "action" VALUES(16,'e8c4139f58da4d458324717502c93bc2','ann','2027-01-02T13:00:12+00:00','limit','e',0,'9','','[]');
INSERT INTO "action" VALUES(17,'f98911c76f6d4266acf01ad8a554ffb4','ann','2027-01-02T13:00:12+00:00','exclude','t',0,'','','[]');
INSERT INTO "action" VALUES(18,'fc71782aac174c6cb963bb01be831474','ann','2027-01-02T13:00:12+00:00','include','t',0,'','','["f98911c76f6d4266acf01ad8a554ffb4"]');
INSERT INTO "action" VALUES(19,'ba8f37e5340b4810a691b25e812bc272','ann','2027-01-02T13:00:12+00:00','revert','t',0,'','','["fc71782aac174c6cb963bb01be831474"]');
INSERT INTO "action" VALUES(20,'191ed112793448f39316e74017af1c02','bob','2027-01-02T13:00:12+00:00','accept','',0,'1','','[]');
INSERT INTO "action" VALUES(21,'d78e01b4e1f54bec91ae16ce76025317','ann','2027-01-02T13:00:12+00:00','remove','',0,'2','','[]');
INSERT INTO "action" VALUES(22,'6f67cf8e666d4135982e17407ed62440','ann','2027-01-02T13:00:12+00:00','restore','',0,'1','','["d78e01b4e1f54bec91ae16ce76025317"]');
INSERT INTO "action" VALUES(23,'bc0896268ebc45029d5cfc8b4cdacbd3','ann','2027-01-02T13:00:12+00:00','undo','',0,'','6f67cf8e666d4135982e17407ed62440','[]');
INSERT INTO "action" VALUES(24,'fedc508d38564001a819e98152785c66','ann','2027-01-02T13:00:12+00:00','redo','',0,'','6f67cf8e666d4135982e17407ed62440','["bc0896268ebc45029d5cfc8b4cdacbd3"]');
INSERT INTO "action" VALUES(25,'11e895932b524237ba69130a96f2a4db','ann','2027-01-02T13:00:12+00:00','label','c',1,'positive','','[]');
INSERT INTO "action" VALUES(26,'77f4be129dc646ef82c4d82101b9cf10','ann','2027-01-02T13:00:12+00:00','undo','c',0,'','11e895932b524237ba69130a96f2a4db','[]');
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
INSERT INTO "cell" VALUES('c4363568c03a81688006','ann','mark 129 171',1,'["e5ff0677a79f41abb7522f755359eafc"]','["redundant",86,[]]');
INSERT INTO "cell" VALUES('c4363568c03a81688006','ann','mark 86 128',1,'["e5ff0677a79f41abb7522f755359eafc"]','["positive",null,[]]');
INSERT INTO "cell" VALUES('c4363568c03a81688006','ann','accepted 0 171',1,'["c377ef1e602a45e781a94e20b338d47c"]','{"basis":"f10ae079c3f04e8a7361","bulk":false,"layer":[[0,42,"negative",null,[]],[43,85,"positive",null,[]],[86,128,"positive",null,[]],[129,171,"redundant",86,[]]],"in":"c4363568c03a81688006"}');
INSERT INTO "cell" VALUES('c4363568c03a81688006','bob','mark 0 42',1,'["1eb3d129023a4a7dbf37b3a3dcfe605e"]','["positive",null,[]]');
INSERT INTO "cell" VALUES('c4363568c03a81688006','bob','mark 43 85',1,'["5a58e971d74c45a3ac7eadcc55130d09"]','["negative",null,[]]');
INSERT INTO "cell" VALUES('c4363568c03a81688006','','ruling 43 85',1,'["e4153682c3bc47f2a0c1dc311702da17"]','["positive",null,[],"bob"]');
INSERT INTO "cell" VALUES('b9570347741cc72538bf','','kept 11 26',1,'["7c302e1a3de541199ad98cf3ec72b77b"]','{"spans":[[11,18]],"by":"ann"}');
INSERT INTO "cell" VALUES('b9570347741cc72538bf','','boundary 6',1,'["bae482d298914bb4b1805da7c5525510"]','true');
INSERT INTO "cell" VALUES('b9570347741cc72538bf','','hold',1,'["f98ba73b71ae403384e86a2e0e4f14fb"]','["flagged","要確認"]');
INSERT INTO "cell" VALUES('a4b616e7b232d8a977bb','','beneath 0 42',1,'["3d64db6146a64a4b9e7804b4c9a83489"]','["negative",null,[]]');
INSERT INTO "cell" VALUES('a4b616e7b232d8a977bb','','beneath 43 85',1,'["3d64db6146a64a4b9e7804b4c9a83489"]','["positive",null,[]]');
INSERT INTO "cell" VALUES('a4b616e7b232d8a977bb','','boundary 43',1,'["3d64db6146a64a4b9e7804b4c9a83489"]','false');
INSERT INTO "cell" VALUES('a4b616e7b232d8a977bb','bob','accepted 0 171',1,'["6f239d12f9344536a2aa3aa2b6540985"]','{"basis":"b7c7fae8f678a4c2f39a","bulk":false,"layer":[[0,85,"positive",null,[]],[86,171,"negative",null,[]]],"in":"a4b616e7b232d8a977bb"}');
INSERT INTO "cell" VALUES('a4b616e7b232d8a977bb','','source',1,'["3a35fd7948d4407781a473dc45c00238"]','{"end":128,"tail":"","parts":[],"spans":[],"labels":[]}');
INSERT INTO "cell" VALUES('a4b616e7b232d8a977bb','','shape',1,'["3a35fd7948d4407781a473dc45c00238"]','["","207fa0632ac0adbc5d93"]');
INSERT INTO "cell" VALUES('56cb6b9dd802a192b96c','','shape',1,'["3a35fd7948d4407781a473dc45c00238"]','["","207fa0632ac0adbc5d93"]');
INSERT INTO "cell" VALUES('speech b+000129','','present',1,'["3a35fd7948d4407781a473dc45c00238"]','true');
INSERT INTO "cell" VALUES('cfdff017227cf9e48115','','shape',1,'["373294801bb7499e903fa007db4a3bd6"]','["","59b02306f4974a994c67"]');
INSERT INTO "cell" VALUES('speech d','','present',1,'["373294801bb7499e903fa007db4a3bd6"]','false');
INSERT INTO "cell" VALUES('cfdff017227cf9e48115','bob','mark 86 128',1,'["492d8fa2144b4e089510e240b9b24efb"]','["redundant",["7911bf2ae05aad3050d0",86],[]]');
INSERT INTO "cell" VALUES('f24627940f916ce622dc','','references',1,'["b03fad187d8c4c70981b450cd1b150e6"]','{"references":["Gikko palko baldo femvo dikdo balpo fikgo."],"drafted":true}');
INSERT INTO "cell" VALUES('f24627940f916ce622dc','','limit',1,'["e8c4139f58da4d458324717502c93bc2"]','9');
INSERT INTO "cell" VALUES('291af0360dec484dfc77','','limit',1,'["e8c4139f58da4d458324717502c93bc2"]','9');
INSERT INTO "cell" VALUES('291af0360dec484dfc77','','references',1,'["b03fad187d8c4c70981b450cd1b150e6"]','{"references":["Gikko palko baldo femvo dikdo balpo fikgo."],"drafted":true}');
INSERT INTO "cell" VALUES('caf4089d5ee94ad4c382','','hold',3,'["ba8f37e5340b4810a691b25e812bc272"]','["excluded",""]');
INSERT INTO "cell" VALUES('291af0360dec484dfc77','bob','accepted 0 214',1,'["191ed112793448f39316e74017af1c02"]','{"basis":"4b9eced3daff2efafb58","bulk":true,"layer":[[0,85,"negative",null,[]],[86,128,"positive",null,[]],[129,214,"negative",null,[]]],"in":"291af0360dec484dfc77"}');
INSERT INTO "cell" VALUES('speech copy','','present',1,'["d78e01b4e1f54bec91ae16ce76025317"]','false');
INSERT INTO "cell" VALUES('speech labelled','','present',2,'["6f67cf8e666d4135982e17407ed62440"]','true');
INSERT INTO "cell" VALUES('7911bf2ae05aad3050d0','','limit',1,'["373294801bb7499e903fa007db4a3bd6"]','14');
INSERT INTO "cell" VALUES('7911bf2ae05aad3050d0','','references',1,'["373294801bb7499e903fa007db4a3bd6"]','{"references":["Kikbo kikko galgo likko putvo demdo gemdo. Dikvo kutpo dutpo kutvo lutko lemdo mutdo."],"drafted":false}');
INSERT INTO "cell" VALUES('7911bf2ae05aad3050d0','','shape',1,'["373294801bb7499e903fa007db4a3bd6"]','["","59b02306f4974a994c67"]');
INSERT INTO "cell" VALUES('7911bf2ae05aad3050d0','','source',1,'["373294801bb7499e903fa007db4a3bd6"]','{"end":171,"tail":"\nMalko mempo pemgo fikgo fikko membo kembo.\nDikvo kutpo dutpo kutvo lutko lemdo mutdo.\nPutpo laldo femdo demgo pikgo maldo lalbo.\nRalko nempo fembo nutdo putgo dutbo rikbo.","spans":[[1,43],[44,86],[87,129],[130,172]],"labels":[],"parts":[["cfdff017227cf9e48115",0,171,1]]}');
INSERT INTO "cell" VALUES('7911bf2ae05aad3050d0','ann','mark 0 42',1,'["11e895932b524237ba69130a96f2a4db"]','null');
INSERT INTO "cell" VALUES('7911bf2ae05aad3050d0','bob','mark 86 128',1,'["492d8fa2144b4e089510e240b9b24efb"]','["positive",null,[]]');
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
INSERT INTO "change" VALUES('c4363568c03a81688006','ann','mark 129 171','e5ff0677a79f41abb7522f755359eafc',1,'[]','["redundant",86,[]]');
INSERT INTO "change" VALUES('c4363568c03a81688006','ann','mark 86 128','e5ff0677a79f41abb7522f755359eafc',1,'[]','["positive",null,[]]');
INSERT INTO "change" VALUES('c4363568c03a81688006','ann','accepted 0 171','c377ef1e602a45e781a94e20b338d47c',1,'[]','{"basis":"f10ae079c3f04e8a7361","bulk":false,"layer":[[0,42,"negative",null,[]],[43,85,"positive",null,[]],[86,128,"positive",null,[]],[129,171,"redundant",86,[]]],"in":"c4363568c03a81688006"}');
INSERT INTO "change" VALUES('c4363568c03a81688006','bob','mark 0 42','1eb3d129023a4a7dbf37b3a3dcfe605e',1,'[]','["positive",null,[]]');
INSERT INTO "change" VALUES('c4363568c03a81688006','bob','mark 43 85','5a58e971d74c45a3ac7eadcc55130d09',1,'[]','["negative",null,[]]');
INSERT INTO "change" VALUES('c4363568c03a81688006','','ruling 43 85','e4153682c3bc47f2a0c1dc311702da17',1,'[]','["positive",null,[],"bob"]');
INSERT INTO "change" VALUES('b9570347741cc72538bf','','kept 11 26','7c302e1a3de541199ad98cf3ec72b77b',1,'[]','{"spans":[[11,18]],"by":"ann"}');
INSERT INTO "change" VALUES('b9570347741cc72538bf','','boundary 6','bae482d298914bb4b1805da7c5525510',1,'[]','true');
INSERT INTO "change" VALUES('b9570347741cc72538bf','','hold','f98ba73b71ae403384e86a2e0e4f14fb',1,'[]','["flagged","要確認"]');
INSERT INTO "change" VALUES('a4b616e7b232d8a977bb','','beneath 0 42','3d64db6146a64a4b9e7804b4c9a83489',1,'[]','["negative",null,[]]');
INSERT INTO "change" VALUES('a4b616e7b232d8a977bb','','beneath 43 85','3d64db6146a64a4b9e7804b4c9a83489',1,'[]','["positive",null,[]]');
INSERT INTO "change" VALUES('a4b616e7b232d8a977bb','','boundary 43','3d64db6146a64a4b9e7804b4c9a83489',1,'[]','false');
INSERT INTO "change" VALUES('a4b616e7b232d8a977bb','bob','accepted 0 171','6f239d12f9344536a2aa3aa2b6540985',1,'[]','{"basis":"b7c7fae8f678a4c2f39a","bulk":false,"layer":[[0,85,"positive",null,[]],[86,171,"negative",null,[]]],"in":"a4b616e7b232d8a977bb"}');
INSERT INTO "change" VALUES('a4b616e7b232d8a977bb','','source','3a35fd7948d4407781a473dc45c00238',1,'[]','{"end":128,"tail":"","parts":[],"spans":[],"labels":[]}');
INSERT INTO "change" VALUES('a4b616e7b232d8a977bb','','shape','3a35fd7948d4407781a473dc45c00238',1,'[]','["","207fa0632ac0adbc5d93"]');
INSERT INTO "change" VALUES('56cb6b9dd802a192b96c','','shape','3a35fd7948d4407781a473dc45c00238',1,'[]','["","207fa0632ac0adbc5d93"]');
INSERT INTO "change" VALUES('speech b+000129','','present','3a35fd7948d4407781a473dc45c00238',1,'[]','true');
INSERT INTO "change" VALUES('7911bf2ae05aad3050d0','','source','373294801bb7499e903fa007db4a3bd6',1,'[]','{"end":171,"tail":"\nMalko mempo pemgo fikgo fikko membo kembo.\nDikvo kutpo dutpo kutvo lutko lemdo mutdo.\nPutpo laldo femdo demgo pikgo maldo lalbo.\nRalko nempo fembo nutdo putgo dutbo rikbo.","spans":[[1,43],[44,86],[87,129],[130,172]],"labels":[],"parts":[["cfdff017227cf9e48115",0,171,1]]}');
INSERT INTO "change" VALUES('7911bf2ae05aad3050d0','','references','373294801bb7499e903fa007db4a3bd6',1,'[]','{"references":["Kikbo kikko galgo likko putvo demdo gemdo. Dikvo kutpo dutpo kutvo lutko lemdo mutdo."],"drafted":false}');
INSERT INTO "change" VALUES('7911bf2ae05aad3050d0','','limit','373294801bb7499e903fa007db4a3bd6',1,'[]','14');
INSERT INTO "change" VALUES('7911bf2ae05aad3050d0','','shape','373294801bb7499e903fa007db4a3bd6',1,'[]','["","59b02306f4974a994c67"]');
INSERT INTO "change" VALUES('cfdff017227cf9e48115','','shape','373294801bb7499e903fa007db4a3bd6',1,'[]','["","59b02306f4974a994c67"]');
INSERT INTO "change" VALUES('speech d','','present','373294801bb7499e903fa007db4a3bd6',1,'[]','false');
INSERT INTO "change" VALUES('cfdff017227cf9e48115','bob','mark 86 128','492d8fa2144b4e089510e240b9b24efb',1,'[]','["redundant",["7911bf2ae05aad3050d0",86],[]]');
INSERT INTO "change" VALUES('7911bf2ae05aad3050d0','bob','mark 86 128','492d8fa2144b4e089510e240b9b24efb',1,'[]','["positive",null,[]]');
INSERT INTO "change" VALUES('f24627940f916ce622dc','','references','b03fad187d8c4c70981b450cd1b150e6',1,'[]','{"references":["Gikko palko baldo femvo dikdo balpo fikgo."],"drafted":true}');
INSERT INTO "change" VALUES('f24627940f916ce622dc','','limit','e8c4139f58da4d458324717502c93bc2',1,'[]','9');
INSERT INTO "change" VALUES('291af0360dec484dfc77','','limit','e8c4139f58da4d458324717502c93bc2',1,'[]','9');
INSERT INTO "change" VALUES('291af0360dec484dfc77','','references','b03fad187d8c4c70981b450cd1b150e6',1,'[]','{"references":["Gikko palko baldo femvo dikdo balpo fikgo."],"drafted":true}');
INSERT INTO "change" VALUES('caf4089d5ee94ad4c382','','hold','f98911c76f6d4266acf01ad8a554ffb4',1,'[]','["excluded",""]');
INSERT INTO "change" VALUES('caf4089d5ee94ad4c382','','hold','fc71782aac174c6cb963bb01be831474',2,'["f98911c76f6d4266acf01ad8a554ffb4"]','[null,""]');
INSERT INTO "change" VALUES('caf4089d5ee94ad4c382','','hold','ba8f37e5340b4810a691b25e812bc272',3,'["fc71782aac174c6cb963bb01be831474"]','["excluded",""]');
INSERT INTO "change" VALUES('291af0360dec484dfc77','bob','accepted 0 214','191ed112793448f39316e74017af1c02',1,'[]','{"basis":"4b9eced3daff2efafb58","bulk":true,"layer":[[0,85,"negative",null,[]],[86,128,"positive",null,[]],[129,214,"negative",null,[]]],"in":"291af0360dec484dfc77"}');
INSERT INTO "change" VALUES('speech copy','','present','d78e01b4e1f54bec91ae16ce76025317',1,'[]','false');
INSERT INTO "change" VALUES('speech labelled','','present','d78e01b4e1f54bec91ae16ce76025317',1,'[]','false');
INSERT INTO "change" VALUES('speech labelled','','present','6f67cf8e666d4135982e17407ed62440',2,'["d78e01b4e1f54bec91ae16ce76025317"]','true');
INSERT INTO "change" VALUES('7911bf2ae05aad3050d0','ann','mark 0 42','11e895932b524237ba69130a96f2a4db',1,'[]','["positive",null,[]]');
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
INSERT INTO "listing" VALUES('b+000129',2,'56cb6b9dd802a192b96c','d91b0c607c31e2d3dd61','Lempofutpofikdoralpokalgopalvo',1,'train','unreviewed','','',0,1,0,0,0,0,0,0,'',56548137676,6.43403464857506435237e-01,0.0,0.0,'no-reference',1);
INSERT INTO "listing" VALUES('t',7,'caf4089d5ee94ad4c382','e5817b924ede39fb70a0','',1,'test','excluded','','',1,2,1,1,0,0,0,0,'',146164411248,7.92786158009139541036e-01,1.79278615800913954103e+00,0.0,'held-out',1);
INSERT INTO "listing" VALUES('e',5,'291af0360dec484dfc77','c2edc65ea8a037b95452','Lutgobikvogalbokaldogikgolemgo',1,'train','reviewed','','',1,5,1,4,0,0,0,3,'bob',1053144651223,1.6056729621588772261e-01,0.0,0.0,'routine',3);
INSERT INTO "listing" VALUES('a',1,'c4363568c03a81688006','84fc4d2305bbf271dfba','Ralkokikgonemdomalgopemvorutko',1,'train','reviewed','','',1,4,2,1,1,1,1,1,'ann',355300340259,7.66452158044764075839e-01,0.0,0.0,'routine',2);
INSERT INTO "listing" VALUES('labelled',8,'88e2ab812dd00c21dbec','bcbfd839b19d21c4eafb','Alabelfromafile.Areviewer''slab',1,'train','in-progress','','',0,2,1,1,0,0,0,0,'unnamed',235637995495,5.34708708799200849171e-01,-0.0704469480170434,0.0704469480170434,'no-reference',1);
INSERT INTO "listing" VALUES('c',3,'7911bf2ae05aad3050d0','904947cf7f5d15d629a6','Galporalgomutporalpokemdomalgo',1,'train','in-progress','','',1,8,3,4,1,0,1,0,'bob',452272699929,8.12010770462151754145e-01,0.0,0.0,'routine',2);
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
INSERT INTO "setting" VALUES('stamp','"92d6e5b0931d414c8cd1ae6237120973"');
CREATE TABLE undone (
	action_id VARCHAR NOT NULL, 
	CONSTRAINT pk_undone PRIMARY KEY (action_id)
);
INSERT INTO "undone" VALUES('11e895932b524237ba69130a96f2a4db');
CREATE INDEX ix_content_subject ON content (subject);
CREATE INDEX ix_content_position ON content (position);
CREATE INDEX ix_listing_position ON listing (position);
CREATE INDEX ix_listing_worker ON listing (worker);
CREATE INDEX ix_listing_queue ON listing (rank, position);
CREATE INDEX ix_listing_lot ON listing (lot);
CREATE INDEX ix_listing_source_key ON listing (source_key);
CREATE INDEX ix_containment_inner_key ON containment (inner_key);
CREATE UNIQUE INDEX ix_action_id ON action (id);
CREATE INDEX ix_action_own ON action (reviewer, seq);
CREATE INDEX ix_action_target ON action (target);
CREATE INDEX ix_change_action_id ON change (action_id);
CREATE UNIQUE INDEX ix_run_id ON run (id);
COMMIT;
