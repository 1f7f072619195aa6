-- H2 2.4.240; 
;              
CREATE USER IF NOT EXISTS "" PASSWORD '' ADMIN;
CREATE MEMORY TABLE "PUBLIC"."CLOAKROOM_ACCOUNT"(
    "ISSUER" CHARACTER VARYING(400) NOT NULL,
    "PSEUDONYM" CHARACTER VARYING(77) NOT NULL,
    "CONTENT" CHARACTER VARYING(4000) NOT NULL
);              
ALTER TABLE "PUBLIC"."CLOAKROOM_ACCOUNT" ADD CONSTRAINT "PUBLIC"."CONSTRAINT_D" PRIMARY KEY("ISSUER", "PSEUDONYM");            
-- 1 +/- SELECT COUNT(*) FROM PUBLIC.CLOAKROOM_ACCOUNT;        
INSERT INTO "PUBLIC"."CLOAKROOM_ACCOUNT" VALUES('http://id.localhost:18080/realms/sign-on', 'v2igiedbzwq4ijrih3zwrpg4rrlgqjuse3ci3s5icfgoacgmgor6f4jhntqfmpxmamrspya2th3vs', '{"devices":[],"holder":"v2igiedbzwq4ijrih3zwrpg4rrlgqjuse3ci3s5icfgoacgmgor6f4jhntqfmpxmamrspya2th3vs","opens":"v2igiedbzwq4ijrih3zwrpg4rrlgqjuse3ci3s5icfgoacgmgor6f4jhntqfmpxmamrspya2th3vs","settled":false,"since":0,"version":1}');         
