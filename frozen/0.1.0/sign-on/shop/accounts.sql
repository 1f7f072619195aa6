-- H2 2.4.240; 
;              
CREATE USER IF NOT EXISTS "" PASSWORD '' ADMIN;
CREATE MEMORY TABLE "PUBLIC"."CLOAKROOM_ACCOUNT"(
    "ISSUER" CHARACTER VARYING(400) NOT NULL,
    "PSEUDONYM" CHARACTER VARYING(77) NOT NULL,
    "CONTENT" CHARACTER VARYING(4000) NOT NULL
);              
ALTER TABLE "PUBLIC"."CLOAKROOM_ACCOUNT" ADD CONSTRAINT "PUBLIC"."CONSTRAINT_D" PRIMARY KEY("ISSUER", "PSEUDONYM");            
-- 2 +/- SELECT COUNT(*) FROM PUBLIC.CLOAKROOM_ACCOUNT;        
INSERT INTO "PUBLIC"."CLOAKROOM_ACCOUNT" VALUES('http://id.localhost:18080/realms/sign-on', 'wsheo5hd6gslfzd5aqemwxqae7xkzvnbiepkfw6qieqyxui5vsemfzxwwu2s53bxmsnequs4vswf6', '{"devices":[],"holder":"qkbzyjd2nbnmudq7oq4zn23eshofqfuy7gfxiu5n7vrid57qzf4epbauwwc455ucnkx7sesaqurr2","opens":"wsheo5hd6gslfzd5aqemwxqae7xkzvnbiepkfw6qieqyxui5vsemfzxwwu2s53bxmsnequs4vswf6","settled":false,"since":20819,"version":1}');     
INSERT INTO "PUBLIC"."CLOAKROOM_ACCOUNT" VALUES('http://id.localhost:18080/realms/sign-on', 'qkbzyjd2nbnmudq7oq4zn23eshofqfuy7gfxiu5n7vrid57qzf4epbauwwc455ucnkx7sesaqurr2', '{"devices":[],"holder":"","opens":"wsheo5hd6gslfzd5aqemwxqae7xkzvnbiepkfw6qieqyxui5vsemfzxwwu2s53bxmsnequs4vswf6","settled":false,"since":0,"version":1}');      
