-- Records the tables as mati_db leaves them.
delete from _data.fingerprints;
insert into _data.fingerprints select * from _data.live_fingerprints;
