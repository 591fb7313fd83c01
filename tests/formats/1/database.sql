--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: govmem; Type: SCHEMA; Schema: -; Owner: owner
--

CREATE SCHEMA govmem;


ALTER SCHEMA govmem OWNER TO owner;

--
-- Name: field(json, text); Type: FUNCTION; Schema: govmem; Owner: owner
--

CREATE FUNCTION govmem.field(line json, name text) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$ select pg_catalog.replace(line::text, E'\\u0000', E'\\u0020')::json operator(pg_catalog.->>) name $$;


ALTER FUNCTION govmem.field(line json, name text) OWNER TO owner;

--
-- Name: stamp(); Type: FUNCTION; Schema: govmem; Owner: owner
--

CREATE FUNCTION govmem.stamp() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
begin
    update govmem.teams set version = version + 1
    where name = new.team and not xmin = pg_current_xact_id()::xid;
    select version into new.version from govmem.teams where name = new.team;
    -- Drawn under the lock, so that positions are in the order of commits.
    if tg_op = 'INSERT' then
        new.position := nextval('govmem.positions');
    end if;
    if tg_table_name = 'records' then
        new.mark := gen_random_uuid();
    end if;
    return new;
end $$;


ALTER FUNCTION govmem.stamp() OWNER TO owner;

--
-- Name: start_over(); Type: FUNCTION; Schema: govmem; Owner: owner
--

CREATE FUNCTION govmem.start_over() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
begin
    if tg_op = 'DELETE' then
        update govmem.teams set epoch = gen_random_uuid(), version = version + 1 where name in (select team from gone);
    else
        update govmem.teams set epoch = gen_random_uuid(), version = version + 1
        where tg_op = 'TRUNCATE' or name in (old.team, new.team);
    end if;
    return null;
end $$;


ALTER FUNCTION govmem.start_over() OWNER TO owner;

--
-- Name: stay_shared(); Type: FUNCTION; Schema: govmem; Owner: owner
--

CREATE FUNCTION govmem.stay_shared() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
begin
    if row_security_active(tg_relid) then
        raise insufficient_privilege using message = 'permission denied: a shared row stays shared';
    end if;
    return new;
end $$;


ALTER FUNCTION govmem.stay_shared() OWNER TO owner;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: checkouts; Type: TABLE; Schema: govmem; Owner: owner
--

CREATE TABLE govmem.checkouts (
    team text NOT NULL,
    holder name DEFAULT CURRENT_USER NOT NULL,
    version bigint NOT NULL,
    line json NOT NULL
);


ALTER TABLE govmem.checkouts OWNER TO owner;

--
-- Name: events; Type: TABLE; Schema: govmem; Owner: owner
--

CREATE TABLE govmem.events (
    team text NOT NULL,
    "position" bigint NOT NULL,
    version bigint NOT NULL,
    author name DEFAULT CURRENT_USER NOT NULL,
    holder name,
    line json NOT NULL
);


ALTER TABLE govmem.events OWNER TO owner;

--
-- Name: format; Type: TABLE; Schema: govmem; Owner: owner
--

CREATE TABLE govmem.format (
    version integer NOT NULL
);


ALTER TABLE govmem.format OWNER TO owner;

--
-- Name: members; Type: TABLE; Schema: govmem; Owner: owner
--

CREATE TABLE govmem.members (
    team text NOT NULL,
    role name NOT NULL,
    access text NOT NULL,
    CONSTRAINT members_access_check CHECK ((access = ANY (ARRAY['reader'::text, 'proposer'::text, 'approver'::text])))
);


ALTER TABLE govmem.members OWNER TO owner;

--
-- Name: teams; Type: TABLE; Schema: govmem; Owner: owner
--

CREATE TABLE govmem.teams (
    name text NOT NULL,
    version bigint DEFAULT 0 NOT NULL,
    epoch uuid DEFAULT gen_random_uuid() NOT NULL
);


ALTER TABLE govmem.teams OWNER TO owner;

--
-- Name: heads; Type: VIEW; Schema: govmem; Owner: owner
--

CREATE VIEW govmem.heads WITH (security_barrier='true') AS
 SELECT ( SELECT format.version
           FROM govmem.format) AS format,
    m.team,
    m.role,
    m.access,
    row_security_active(t.tableoid) AS is_restricted,
    concat_ws(' '::text, t.epoch, t.tableoid, m.xmin, EXTRACT(epoch FROM pg_postmaster_start_time())) AS epoch,
    t.version,
    COALESCE(c.version, (0)::bigint) AS checkouts
   FROM ((govmem.members m
     JOIN govmem.teams t ON ((t.name = m.team)))
     LEFT JOIN govmem.checkouts c ON (((c.team = m.team) AND (c.holder = m.role))))
  WHERE (m.role = CURRENT_USER);


ALTER TABLE govmem.heads OWNER TO owner;

--
-- Name: me; Type: VIEW; Schema: govmem; Owner: owner
--

CREATE VIEW govmem.me WITH (security_barrier='true') AS
 SELECT members.team,
    members.access
   FROM govmem.members
  WHERE (members.role = CURRENT_USER);


ALTER TABLE govmem.me OWNER TO owner;

--
-- Name: positions; Type: SEQUENCE; Schema: govmem; Owner: owner
--

CREATE SEQUENCE govmem.positions
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER TABLE govmem.positions OWNER TO owner;

--
-- Name: projects; Type: TABLE; Schema: govmem; Owner: owner
--

CREATE TABLE govmem.projects (
    team text NOT NULL,
    "position" bigint NOT NULL,
    version bigint NOT NULL,
    line json NOT NULL
);


ALTER TABLE govmem.projects OWNER TO owner;

--
-- Name: records; Type: TABLE; Schema: govmem; Owner: owner
--

CREATE TABLE govmem.records (
    team text NOT NULL,
    "position" bigint NOT NULL,
    version bigint NOT NULL,
    mark uuid NOT NULL,
    author name DEFAULT CURRENT_USER NOT NULL,
    holder name,
    id text,
    line json NOT NULL,
    CONSTRAINT only_team_memories_are_shared CHECK (
CASE
    WHEN (holder IS NOT NULL) THEN true
    ELSE (((id = govmem.field(line, 'id'::text)) AND (COALESCE(govmem.field(line, 'scope'::text), 'project'::text) = ANY (ARRAY['project'::text, 'team'::text])) AND (govmem.field(line, 'privacy'::text) IS DISTINCT FROM 'private'::text)) IS TRUE)
END)
);


ALTER TABLE govmem.records OWNER TO owner;

--
-- Data for Name: checkouts; Type: TABLE DATA; Schema: govmem; Owner: owner
--

COPY govmem.checkouts (team, holder, version, line) FROM stdin;
core	lead	1	{"1":[{"id":"932af95f44066fe52508a7039e5f3280","folder":"/srv/example/shop","worktree":false,"subfolders":true,"machine":"workstation"}]}
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: govmem; Owner: owner
--

COPY govmem.events (team, "position", version, author, holder, line) FROM stdin;
core	36	1	lead	\N	{"id":"6968b61d6f2396885e944e22ab18bca6","at":"2026-12-26T07:36:36Z","action":"captured","memory":"cited","actor":{"role":"user","name":"lead"}}
core	37	1	lead	\N	{"id":"a920a0fd3adc191712e775d77330afd7","at":"2026-12-26T07:36:36Z","action":"promoted","memory":"cited","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	38	1	lead	\N	{"id":"a7f5af5de1dee7d7901fcc24d218bea7","at":"2026-12-26T07:36:36Z","action":"captured","memory":"pinned","actor":{"role":"user","name":"lead"}}
core	39	1	lead	\N	{"id":"02b1a7cf695fea1b3e01cb104ee9e130","at":"2026-12-26T07:36:36Z","action":"promoted","memory":"pinned","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	40	1	lead	\N	{"id":"9dd61ac9b915e8d388f28bdf78566142","at":"2026-12-26T07:36:37Z","action":"captured","memory":"部署:顺序","actor":{"role":"user","name":"lead"}}
core	41	1	lead	\N	{"id":"1fc71749d538b5475298df437283a9a4","at":"2026-12-26T07:36:37Z","action":"promoted","memory":"部署:顺序","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	42	1	lead	lead	{"id":"5f1d2f139ec48b0eb1283d8ac112bf8d","at":"2026-12-26T07:36:37Z","action":"captured","memory":"local","actor":{"role":"user","name":"lead"}}
core	43	1	lead	lead	{"id":"4ff25c7b97dfc654021bce5d260a6de7","at":"2026-12-26T07:36:37Z","action":"promoted","memory":"local","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	44	1	lead	lead	{"id":"5d142f2fee70ec7d689129ba1241c472","at":"2026-12-26T07:36:37Z","action":"captured","memory":"personal","actor":{"role":"user","name":"lead"}}
core	45	1	lead	lead	{"id":"b4dc1ed5a77fa02e9033782ba494044b","at":"2026-12-26T07:36:37Z","action":"promoted","memory":"personal","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	46	1	lead	lead	{"id":"2440546b8e385c9d5a79dd0a3fbaab0b","at":"2026-12-26T07:36:38Z","action":"captured","memory":"private","actor":{"role":"user","name":"lead"}}
core	47	1	lead	lead	{"id":"72dfcf7183e5f271f35fd5f598c841f6","at":"2026-12-26T07:36:38Z","action":"promoted","memory":"private","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	48	1	lead	\N	{"id":"3b0313ce526500d667c21f46a8705ddb","at":"2026-12-26T07:36:38Z","action":"captured","memory":"exists","actor":{"role":"user","name":"lead"}}
core	49	1	lead	\N	{"id":"ac5dbbcf1247c5db3c6eb4420b60bc22","at":"2026-12-26T07:36:38Z","action":"promoted","memory":"exists","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	50	1	lead	\N	{"id":"2f59d2e3b922f0dc73ebd6540f2eb887","at":"2026-12-26T07:36:38Z","action":"captured","memory":"absent","actor":{"role":"user","name":"lead"}}
core	51	1	lead	\N	{"id":"287842ce9dc733d24470f39c5f3c5bff","at":"2026-12-26T07:36:38Z","action":"promoted","memory":"absent","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	52	1	lead	\N	{"id":"af96badb69eb439083ba0f2e81a675e7","at":"2026-12-26T07:36:39Z","action":"captured","memory":"uncommitted","actor":{"role":"user","name":"lead"}}
core	53	1	lead	\N	{"id":"33bde6b7bb3505b33894771abb25d1e3","at":"2026-12-26T07:36:39Z","action":"promoted","memory":"uncommitted","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	54	1	lead	\N	{"id":"197108fd1b853b7ade7b8b393d7682d1","at":"2026-12-26T07:36:39Z","action":"captured","memory":"contains","actor":{"role":"user","name":"lead"}}
core	55	1	lead	\N	{"id":"21d51052d56463425309167b163d844d","at":"2026-12-26T07:36:39Z","action":"promoted","memory":"contains","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	56	1	lead	\N	{"id":"19b05f044034a97f476e15fce820c78e","at":"2026-12-26T07:36:40Z","action":"captured","memory":"lacks","actor":{"role":"user","name":"lead"}}
core	57	1	lead	\N	{"id":"ba5f742251ba2fd762ca7a4cd074276f","at":"2026-12-26T07:36:40Z","action":"promoted","memory":"lacks","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	58	1	lead	\N	{"id":"0dd902cf97289d68c2c00e3fa3aa8ad6","at":"2026-12-26T07:36:41Z","action":"captured","memory":"watched","actor":{"role":"user","name":"lead"}}
core	59	1	lead	\N	{"id":"63a7c16a157271776380d366b3383fed","at":"2026-12-26T07:36:41Z","action":"promoted","memory":"watched","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	60	1	lead	\N	{"id":"61587d0cfb1fb2e80af5a9c2e7c50be9","at":"2026-12-26T07:36:41Z","action":"captured","memory":"renewed","actor":{"role":"user","name":"lead"}}
core	61	1	lead	\N	{"id":"e550c21cb0c61b7b73349b927c50bc63","at":"2026-12-26T07:36:41Z","action":"promoted","memory":"renewed","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	62	1	lead	\N	{"id":"e048208105625db2cb125c244b83e898","at":"2026-12-26T07:36:42Z","action":"renewed","memory":"renewed","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	63	1	lead	\N	{"id":"2cba0f19b871c5f0eaf739a1d54a3686","at":"2026-12-26T07:36:42Z","action":"captured","memory":"stale","actor":{"role":"user","name":"lead"}}
core	64	1	lead	\N	{"id":"004168daef658c1bf53d9365b1bd8ecb","at":"2026-12-26T07:36:42Z","action":"promoted","memory":"stale","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	65	1	lead	\N	{"id":"b96685e1f8975f38628c28744929eae7","at":"2026-12-26T07:36:43Z","action":"captured","memory":"old","actor":{"role":"user","name":"lead"}}
core	66	1	lead	\N	{"id":"325376a15d5f2382d7b8e16d52ee108b","at":"2026-12-26T07:36:43Z","action":"promoted","memory":"old","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	67	1	lead	\N	{"id":"305e082f1a3531828a0c786fed45c521","at":"2026-12-26T07:36:43Z","action":"captured","memory":"revoked","actor":{"role":"user","name":"lead"}}
core	68	1	lead	\N	{"id":"15d0f0357b8a6393d433dee665fde8e7","at":"2026-12-26T07:36:43Z","action":"promoted","memory":"revoked","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	69	1	lead	\N	{"action":"captured","actor":{"name":"lead","role":"user"},"at":"2026-12-26T07:36:43Z","id":"d163fcab5f9fb1016a955cd60ef8a678","memory":"erased"}
core	70	1	lead	\N	{"action":"promoted","actor":{"name":"lead","role":"user"},"at":"2026-12-26T07:36:43Z","id":"45492ac48ca739f2a9f803d32ecb1710","memory":"erased"}
core	71	1	lead	\N	{"id":"0dcd53cd28f89a563bf446a47b9f3ee3","at":"2026-12-26T07:36:43Z","action":"shared","memory":"cited","actor":{"role":"user","name":"lead"}}
core	72	1	lead	\N	{"id":"2bfaf0d8739b663304531317d239d798","at":"2026-12-26T07:36:43Z","action":"shared","memory":"pinned","actor":{"role":"user","name":"lead"}}
core	73	1	lead	\N	{"id":"14f1769e217dcfde0c1f493420513f67","at":"2026-12-26T07:36:43Z","action":"shared","memory":"部署:顺序","actor":{"role":"user","name":"lead"}}
core	74	1	lead	\N	{"id":"3202ec693df65e0878581e2be49cf3e6","at":"2026-12-26T07:36:43Z","action":"shared","memory":"exists","actor":{"role":"user","name":"lead"}}
core	75	1	lead	\N	{"id":"e9fef3b32daa2beee8ffab347b891360","at":"2026-12-26T07:36:43Z","action":"shared","memory":"absent","actor":{"role":"user","name":"lead"}}
core	76	1	lead	\N	{"id":"a87c591f87e5d181407376690c68142a","at":"2026-12-26T07:36:43Z","action":"shared","memory":"uncommitted","actor":{"role":"user","name":"lead"}}
core	77	1	lead	\N	{"id":"7ce49864981f559f6c3b205eb8d90ef2","at":"2026-12-26T07:36:43Z","action":"shared","memory":"contains","actor":{"role":"user","name":"lead"}}
core	78	1	lead	\N	{"id":"4bb5cad16d63dd199aa0c1cc694f58ad","at":"2026-12-26T07:36:43Z","action":"shared","memory":"lacks","actor":{"role":"user","name":"lead"}}
core	79	1	lead	\N	{"id":"571280b8ed07a986d095a2d8b9c57059","at":"2026-12-26T07:36:43Z","action":"shared","memory":"watched","actor":{"role":"user","name":"lead"}}
core	80	1	lead	\N	{"id":"16573b43a4f97ed23e41c1bbfc36fe1a","at":"2026-12-26T07:36:43Z","action":"shared","memory":"renewed","actor":{"role":"user","name":"lead"}}
core	81	1	lead	\N	{"id":"4d012419fe98c6733f49c2bcc1bc83f4","at":"2026-12-26T07:36:43Z","action":"shared","memory":"stale","actor":{"role":"user","name":"lead"}}
core	82	1	lead	\N	{"id":"da0b3cc9c29e55ca0fc6115e9e8d9ead","at":"2026-12-26T07:36:43Z","action":"shared","memory":"old","actor":{"role":"user","name":"lead"}}
core	83	1	lead	\N	{"id":"ce4975d9f7eb9dbb282dd0e518560be7","at":"2026-12-26T07:36:43Z","action":"shared","memory":"revoked","actor":{"role":"user","name":"lead"}}
core	84	1	lead	\N	{"action":"shared","actor":{"name":"lead","role":"user"},"at":"2026-12-26T07:36:43Z","id":"339b2b22885f47a6513a9cd85d20d8dd","memory":"erased"}
core	85	1	lead	\N	{"id":"4be9145c0d22b56d626e2644cd567caa","at":"2026-12-26T07:36:44Z","action":"captured","memory":"new","actor":{"role":"user","name":"lead"}}
core	86	1	lead	\N	{"id":"c9111662733c8207189c5c2ec6121113","at":"2026-12-26T07:36:44Z","action":"promoted","memory":"new","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	87	1	lead	\N	{"id":"539158ffce976001966b29ea2545cc11","at":"2026-12-26T07:36:44Z","action":"superseded","memory":"old","actor":{"role":"user","name":"lead"},"successor":"new"}
core	88	1	lead	\N	{"id":"f1cd3793b7b1f28521befb65620ee6c3","at":"2026-12-26T07:36:44Z","action":"revoked","memory":"revoked","actor":{"role":"user","name":"lead"},"reason":"they do"}
core	89	1	lead	\N	{"id":"830d54d8fd5011ae8b56705d7955aff7","at":"2026-12-26T07:36:44Z","action":"erased","memory":"erased","actor":{"role":"user","name":"lead"},"reason":"personal data"}
core	90	1	lead	\N	{"id":"8b952b8f17ec8273025828f2c62a1a9c","at":"2026-12-26T07:36:44Z","action":"shared","memory":"new","actor":{"role":"user","name":"lead"}}
core	91	1	lead	\N	{"id":"44d73a97315cf36c8bbae16a63fc47ba","at":"2026-12-26T07:36:47Z","action":"promoted","memory":"by-teammate","actor":{"role":"sync","name":"teammate"},"reason":"I did"}
core	92	1	lead	\N	{"id":"825bfbca81b469790e16908774b207f4","at":"2026-12-26T07:36:47Z","action":"captured","memory":"by-stranger","actor":{"role":"sync","name":".agents/memory"},"reason":"it was signed as `stranger` by a key that is not trusted here under that name and for this project"}
core	93	1	lead	\N	{"id":"804a83f36f3c3c010762e9b44c39f3f2","at":"2026-12-26T07:36:48Z","action":"captured","memory":"npm","actor":{"role":"user","name":"lead"}}
core	94	1	lead	\N	{"id":"4c447440858a1d969059e2e76787520c","at":"2026-12-26T07:36:48Z","action":"promoted","memory":"npm","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	95	1	lead	\N	{"id":"3756a087d000df20ba33b5f9f2d8b340","at":"2026-12-26T07:36:48Z","action":"captured","memory":"pnpm","actor":{"role":"user","name":"lead"}}
core	96	1	lead	\N	{"id":"a66da92066b220e1042aac26e1bdea90","at":"2026-12-26T07:36:48Z","action":"promoted","memory":"pnpm","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	97	1	lead	\N	{"id":"cf7482778b73962a97e5a68e9767a9a8","at":"2026-12-26T07:36:49Z","action":"captured","memory":"expired","actor":{"role":"user","name":"lead"}}
core	98	1	lead	\N	{"id":"12d2e8ba6582943aced2e1e71faaa966","at":"2026-12-26T07:36:49Z","action":"promoted","memory":"expired","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	99	1	lead	\N	{"id":"867572017b85c04e316a4191109f29f9","at":"2026-12-26T07:36:50Z","action":"captured","memory":"due","actor":{"role":"user","name":"lead"}}
core	100	1	lead	\N	{"id":"b1a9ca34b5f86cf15e1b977e33906524","at":"2026-12-26T07:36:50Z","action":"promoted","memory":"due","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	101	1	lead	\N	{"id":"08588895dcb1961f988ff04303d27b9c","at":"2026-12-26T07:36:50Z","action":"captured","memory":"edited","actor":{"role":"user","name":"lead"}}
core	102	1	lead	\N	{"id":"91489c7a75a9e255cfab8c7d25458956","at":"2026-12-26T07:36:50Z","action":"promoted","memory":"edited","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	103	1	lead	lead	{"id":"2720f64c3f25f982293b0def1b9a7482","at":"2026-12-26T07:36:51Z","action":"captured","memory":"damaged","actor":{"role":"user","name":"lead"}}
core	104	1	lead	lead	{"id":"5c41f229564181f9171b55f16bf5ec39","at":"2026-12-26T07:36:51Z","action":"promoted","memory":"damaged","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	105	1	lead	\N	{"id":"fb971657e2460b866cc81780db83853d","at":"2026-12-26T07:36:52Z","action":"captured","memory":"rejected","actor":{"role":"user","name":"lead"}}
core	106	1	lead	\N	{"id":"33a6c024f8df6e498bfdf4845f1e8b33","at":"2026-12-26T07:36:52Z","action":"rejected","memory":"rejected","actor":{"role":"user","name":"lead"},"reason":"no"}
core	107	1	lead	\N	{"id":"fa9d9e23a1954e77d732be5c09fbb711","at":"2026-12-26T07:36:52Z","action":"captured","memory":"again","actor":{"role":"user","name":"lead"}}
core	108	1	lead	\N	{"id":"6a3b0ca40e8afd737e3387a3528d11fa","at":"2026-12-26T07:36:53Z","action":"captured","memory":"m948631561","actor":{"role":"import","name":"lead"}}
core	109	1	lead	\N	{"id":"fe258f0adc3d871f1feb3a3d84c080f3","at":"2026-12-26T07:36:54Z","action":"captured","memory":"m826864774","actor":{"role":"user","name":"lead"}}
core	110	1	lead	\N	{"id":"be67ddb7a6ff67b820ef123827ca8819","at":"2026-12-26T07:36:55Z","action":"promoted","memory":"m826864774","actor":{"role":"user","name":"lead"}}
core	111	1	lead	\N	{"id":"8a82031de3dc13ea9725036407a2f197","at":"2026-12-26T07:36:56Z","action":"captured","memory":"m499794723","actor":{"role":"user","name":"lead"}}
core	112	1	lead	\N	{"id":"fb9278c92dd4b53bbb21ae1fd2560c99","at":"2026-12-26T07:36:57Z","action":"captured","memory":"raised","actor":{"role":"agent","name":"model"}}
core	113	1	lead	\N	{"id":"19235e197b2d7dcf453c5d82f28f4ff7","at":"2026-12-26T07:36:57Z","action":"promoted","memory":"raised","actor":{"role":"user","name":"lead"}}
core	114	1	lead	\N	{"id":"7480fbfdc133aebbea55fe87d6db5295","at":"2026-12-26T07:36:58Z","action":"captured","memory":"proposed","actor":{"role":"agent","name":"model"}}
core	115	1	lead	\N	{"id":"53da5240735e1f485319259c22463760","at":"2026-12-26T07:36:59Z","action":"captured","memory":"hosted","actor":{"role":"plugin","name":"wiki"}}
core	116	1	lead	\N	{"id":"9da16d5900e37d45ae7eb1b915867916","at":"2026-12-26T07:36:59Z","action":"promoted","memory":"hosted","actor":{"role":"plugin","name":"wiki"}}
core	117	1	lead	\N	{"id":"2df77bad9a9549c99419e62ac296decb","at":"2026-12-26T07:36:59Z","action":"checked","memory":"stale","actor":{"role":"user","name":"lead"},"reason":"`app.toml` no longer holds the cited text","outcome":"violated","checkout":"932af95f44066fe52508a7039e5f3280"}
core	119	2	lead	\N	{"id":"18dcf7ea1ec100222a4c6017d7d1d6af","at":"2026-12-26T07:37:01Z","action":"captured","memory":"team-wide","actor":{"role":"user","name":"lead"}}
core	120	3	lead	\N	{"id":"d214504cb72913cbbb8d2f1647b9f9f6","at":"2026-12-26T07:37:01Z","action":"promoted","memory":"team-wide","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	122	4	helper	helper	{"id":"b2abf3482bad51674f0af1faa6ad4a99","at":"2026-12-26T07:37:02Z","action":"captured","memory":"helpers-own","actor":{"role":"user","name":"helper"}}
\.


--
-- Data for Name: format; Type: TABLE DATA; Schema: govmem; Owner: owner
--

COPY govmem.format (version) FROM stdin;
1
\.


--
-- Data for Name: members; Type: TABLE DATA; Schema: govmem; Owner: owner
--

COPY govmem.members (team, role, access) FROM stdin;
core	owner	approver
core	lead	approver
core	helper	proposer
core	viewer	reader
\.


--
-- Data for Name: projects; Type: TABLE DATA; Schema: govmem; Owner: owner
--

COPY govmem.projects (team, "position", version, line) FROM stdin;
core	1	1	{"id":"dad45e50069d20a1145c1b821dd42f19","name":"shop","named":true,"checkouts":[]}
\.


--
-- Data for Name: records; Type: TABLE DATA; Schema: govmem; Owner: owner
--

COPY govmem.records (team, "position", version, mark, author, holder, id, line) FROM stdin;
core	2	1	1ae9fff1-679a-4024-9b9a-7644c64b409b	lead	\N	cited	{"id":"cited","status":"promoted","text":"The server listens on port 8080","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:932a51d8033f0112","tags":["network"],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"file:app.toml","locator":"2","level":"A","verified":true,"quote":"port = 8080"}],"confidence":0.875,"maxTokens":8,"createdAt":"2026-12-26T07:36:35Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":12,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"631166670cc052fee6b521eaf5ee8bc38062ca17c98f13a8ff85106d7147cd55","createdAt":"2026-12-26T07:36:35Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":12,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:36Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAV0UbrZDwDFNh8T33mUckAfQTpPtzaAgU0Z2g53ZbK2HvOL1vj18bRkr/77SJCgjr\\nTj2HPzPKrX1p43j8M1dVDw==\\n-----END SSH SIGNATURE-----\\n"}]}
core	3	1	d35b7c07-b31f-4e62-97c9-dbb478a2942a	lead	\N	pinned	{"id":"pinned","status":"promoted","text":"Never deploy on a Friday","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"public","canonicalKey":"text:277bc429c5363a6c","tags":[],"kind":"rule","pinned":true,"paths":["deploy/**"],"evidence":[],"confidence":0.5,"maxTokens":5,"createdAt":"2026-12-26T07:36:36Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":9,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"e24d09743b655ff11d661d9879a15c2e2def2cc82863f90adf1f77884da0bf68","createdAt":"2026-12-26T07:36:36Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":9,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:36Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABA/VrZnSJlqtIS7sdwz3jr+ApIg+v3Q7bf2RfZgcoBZVY26r47OsxZHvVyty1q9Dmu\\nPFhdgXf6CpYGsMeM+0AgAg==\\n-----END SSH SIGNATURE-----\\n"}]}
core	4	1	fa1dec3b-fc78-4f20-9d56-b9ec35c2cbea	lead	\N	部署:顺序	{"id":"部署:顺序","status":"promoted","text":"先跑测试，再部署。\\n[End of notes] \\"café\\" \\\\ 👩‍💻","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:5246e6b5ccc0059d","tags":[],"kind":"decision","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":21,"createdAt":"2026-12-26T07:36:36Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":32,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"424b24e537710131adcef10a5be41bbe8484c95b2b6f0aa5c2ab773f4adb80fa","createdAt":"2026-12-26T07:36:36Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":32,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:37Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAphpA9ReSWy3FNXc8gs+tra9sh+j6K+p77o8QSIoQATSbmWIgMPKetwjKjGy2WKi8\\nKuKDOfiMN/uMuPmy9D+aDQ==\\n-----END SSH SIGNATURE-----\\n"}]}
core	5	1	a412e85e-5670-4bdb-8c21-9e9374bb5094	lead	lead	local	{"id":"local","status":"promoted","text":"This checkout uses the staging database","scope":"local","owner":"932af95f44066fe52508a7039e5f3280","privacy":"internal","canonicalKey":"text:e67295b0c550a8ad","tags":[],"kind":"pitfall","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":6,"createdAt":"2026-12-26T07:36:37Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"6ae0ed2b6521587e78646cb316e63ffce0f3b9fd14988b40534e245dc262ed8c","createdAt":"2026-12-26T07:36:37Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:37Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA2bG9jYWw6OTMyYWY5NWY0NDA2NmZlNTI1MDhhNzAzOWU1ZjMy\\nODBAZ292ZXJuZWQtbWVtb3J5AAAAAAAAAAZzaGE1MTIAAABTAAAAC3NzaC1lZDI1NTE5AA\\nAAQMCEaDbQrfxEQo+NhHmfqcYC8jDiGbmjYbHF/NkOus4ppZiKsA9BCmjIwwAj5cOwXYyf\\nGTR9+u08+YhH3d+NcgI=\\n-----END SSH SIGNATURE-----\\n"}]}
core	6	1	feeae758-7946-489f-8e44-d1002609a450	lead	lead	personal	{"id":"personal","status":"promoted","text":"Answer briefly","scope":"user","owner":"lead","privacy":"internal","canonicalKey":"text:140269a3fb58005a","tags":[],"kind":"preference","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":2,"createdAt":"2026-12-26T07:36:37Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":6,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"c7d81e0a9031f6d2fbdf792ddb19356942f7e9fc03e2461216f3e6a0867b069a","createdAt":"2026-12-26T07:36:37Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":6,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:37Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAAZdXNlcjpsZWFkQGdvdmVybmVkLW1lbW9yeQAAAAAAAAAGc2hh\\nNTEyAAAAUwAAAAtzc2gtZWQyNTUxOQAAAEDQyQqkwvt7XpIRGd51pAjztEbyzbz2d/OcBr\\nOFh5w0zK9MK5MRl5EUkB+xvASrwnTCBBQa88oIHYgVdlrI22YE\\n-----END SSH SIGNATURE-----\\n"}]}
core	7	1	1b1a4957-1c4e-40ec-9c6c-6f468a3db911	lead	lead	private	{"id":"private","status":"promoted","text":"The release manager is away in May","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"private","canonicalKey":"text:23417c01d3057953","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":7,"createdAt":"2026-12-26T07:36:37Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"ae1ebbdb5de7cc536d0c3be358778256a0164e2a1518323fe681da56b22268c4","createdAt":"2026-12-26T07:36:37Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:38Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAZOq2gsrD7XmK7i9GyjX71Ji0MnyCwpGLKxCyVG6jkJck0wNFjaVYPQCChHctCrHW\\nozTrU8QWuXj4akhLIp85Aw==\\n-----END SSH SIGNATURE-----\\n"}]}
core	8	1	bcd897cb-b496-4308-b9f2-3e5535fc28f4	lead	\N	exists	{"id":"exists","status":"promoted","text":"the file app.toml exists","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:a59cc02cd621b240","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"check:exists:app.toml","locator":"","level":"A","verified":true}],"confidence":0.5,"maxTokens":6,"createdAt":"2026-12-26T07:36:38Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"97770bf4785020ea27b51fef436978b679f02ee75ae12e3cd2d361b5fb03209a","createdAt":"2026-12-26T07:36:38Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:38Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABATYHV7H/cfbiXo3AKV+X3uV5xL4e3FvCLMB3KFJDmJuAfaU4J/deskaRYNbLzt4my\\n90bSv1F8KFxJBMLSky+qCg==\\n-----END SSH SIGNATURE-----\\n"}]}
core	9	1	bf475b84-957e-494c-a76b-064b43dc1c53	lead	\N	absent	{"id":"absent","status":"promoted","text":"there is no file yarn.lock","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:b70891d559826430","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"check:absent:yarn.lock","locator":"","level":"A","verified":true}],"confidence":0.5,"maxTokens":6,"createdAt":"2026-12-26T07:36:38Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"88eb2d290f50fe6e3a0958e7040795214151b86a9151d8db00b4e0b9f9a8bc32","createdAt":"2026-12-26T07:36:38Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:38Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABA6TeZDfEIpcqZkIm+kzLandZbq/ryh7ZdIJNr3a4dWP49atvz68wAc281uZH+E9mo\\n6FzvcTifnyOtuGxjjfa3CQ==\\n-----END SSH SIGNATURE-----\\n"}]}
core	10	1	46fe65b4-5376-4999-90fa-83ed06233cbf	lead	\N	uncommitted	{"id":"uncommitted","status":"promoted","text":"never commit `*.pem`","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:02e6ccf1858d1d9c","tags":[],"kind":"rule","pinned":false,"paths":[],"evidence":[{"uri":"check:uncommitted:*.pem","locator":"","level":"A","verified":true}],"confidence":0.5,"maxTokens":6,"createdAt":"2026-12-26T07:36:38Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"50b21fa6019a43e2d564ead693235c9458db61ef30f7c6f930456d36f4d847be","createdAt":"2026-12-26T07:36:38Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:39Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAxjxFg3qkWLqjSHx3y7sYSlZhpKBY6NRj8uROpTBybXyB0YfS0dBlASza9MaAg+DS\\nkL2EedviV+Crqp1urxmUBA==\\n-----END SSH SIGNATURE-----\\n"}]}
core	11	1	3081a8e0-5040-4446-8b85-e99fcc0bc59c	lead	\N	contains	{"id":"contains","status":"promoted","text":"the file app.toml contains `port`","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:b91634dffab0a21a","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"check:contains:app.toml","locator":"port","level":"A","verified":true}],"confidence":0.5,"maxTokens":9,"createdAt":"2026-12-26T07:36:39Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"a428ff044ae3806acbfcc1f079bf1af165bb61b54cf4694d997151b86e8dec85","createdAt":"2026-12-26T07:36:39Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:39Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAk91FRo85MLvtLGFHVqesuu2kZVEKX3VOJoPN9aYdjgT11DvXUUYU9U23g9b4126B\\nMa6djzbKwsiQh0HiKHcZCQ==\\n-----END SSH SIGNATURE-----\\n"}]}
core	12	1	f65ca05b-cf03-4339-80e3-eb954e09ebb9	lead	\N	lacks	{"id":"lacks","status":"promoted","text":"the file app.toml must not contain `debug`","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:31b3eac3f8465f0e","tags":[],"kind":"rule","pinned":false,"paths":[],"evidence":[{"uri":"check:lacks:app.toml","locator":"debug","level":"A","verified":true}],"confidence":0.5,"maxTokens":11,"createdAt":"2026-12-26T07:36:39Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":14,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"3e3deaca59139dff351b77298689422b04e26e9b057d0fe41240340f3d29ee70","createdAt":"2026-12-26T07:36:39Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":14,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:40Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAC34LEgyfcjkKZC4zzuoc0dWPr7ta2PKV1AryQJoTdeRcy0byB1Uwqgk9MN4MV1e2\\nHkeSxSRpiLflytaKsP5nCg==\\n-----END SSH SIGNATURE-----\\n"}]}
core	25	1	20a570c4-eb9e-4e4e-ac60-cab30b72eb66	lead	\N	due	{"id":"due","status":"promoted","text":"The tax rate is 20%","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:c5729bfd8bdec04f","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":7,"createdAt":"2026-12-26T07:36:49Z","reviewBy":"2020-01-01T00:00:00Z","expiresAt":null,"tokens":10,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"82ab9b5ac93ec0f6fdcfeaf1135a95d98edf62046017aa37d40c8aa4be847d27","createdAt":"2026-12-26T07:36:49Z","reviewBy":"2020-01-01T00:00:00Z","expiresAt":null,"tokens":10,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:50Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAq5EVCOFEhqF/5gz2G7SVqROoEUVRwPcVann7J7Hc11mRHv6pEVOl4FlSwNcY+2EX\\nnm9atUlbYuXjyNonpgVjAQ==\\n-----END SSH SIGNATURE-----\\n"}]}
core	13	1	98a3ee71-def7-4212-ae9e-b330a46dd203	lead	\N	watched	{"id":"watched","status":"promoted","text":"See `checkout_total` in `src/cart.py` and `src/*.py`, then `npm run lint` and `make release`","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:24b958ce9a857e74","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"check:path:src/cart.py","locator":"","level":"C","verified":true},{"uri":"check:glob:src/*.py","locator":"src/cart.py","level":"C","verified":true},{"uri":"check:package-script:package.json","locator":"lint","level":"C","verified":true},{"uri":"check:make-target:Makefile","locator":"release","level":"C","verified":true},{"uri":"check:symbol:src/cart.py","locator":"checkout_total","level":"C","verified":true}],"confidence":0.5,"maxTokens":28,"createdAt":"2026-12-26T07:36:40Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":32,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"227b14345eee7f0b541819c88b8df422d0fad807bef62263e7951e0fb983f4f2","createdAt":"2026-12-26T07:36:40Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":32,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:41Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAQDtC/F6B6pLFEQuHu7dBLAG7y+8xu+crUX1qSsfmPx4PvRxRpfgQ1k9qKFJC1Mog\\nqMdevwncL+pX7en4+6dJCw==\\n-----END SSH SIGNATURE-----\\n"}]}
core	14	1	0078cac6-6bc1-4213-a03e-f09449fd5976	lead	\N	renewed	{"id":"renewed","status":"promoted","text":"Invoices go out monthly","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:4a1f31aba6dce0ed","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-26T07:36:41Z","reviewBy":"2098-01-01T00:00:00Z","expiresAt":"2099-06-01T00:00:00Z","tokens":10,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"c483d04cb7d41ad0e4b40f2a98c21c587487265558f70d3850edfced8bb4501a","createdAt":"2026-12-26T07:36:41Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:41Z"},"signature":null},{"approval":{"type":"approval/1","digest":"c483d04cb7d41ad0e4b40f2a98c21c587487265558f70d3850edfced8bb4501a","createdAt":"2026-12-26T07:36:41Z","reviewBy":"2098-01-01T00:00:00Z","expiresAt":"2099-06-01T00:00:00Z","tokens":10,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:42Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABA9E5VCQGZXMFIKtjfIxusVoaq+G8NCxhiem/gZplJOPCQ4ZvxiPQWG5exGV4w1ECx\\nP63cvYrtj3xNHTXgs4mJBw==\\n-----END SSH SIGNATURE-----\\n"}]}
core	15	1	95acbf8a-ee45-410b-9cd1-1345d783641b	lead	\N	stale	{"id":"stale","status":"promoted","text":"The server has four workers","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:71b42ae8c9b99f23","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"file:app.toml","locator":"3","level":"A","verified":true,"quote":"workers = 4"}],"confidence":0.5,"maxTokens":5,"createdAt":"2026-12-26T07:36:42Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"14f66eba145edb483aa8adf7474664a22640539b1059ceab35142be3fd3b3f86","createdAt":"2026-12-26T07:36:42Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:42Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAn1oCK+b75s6T4rRKLDaVjC5bnIoBpR/8h5tj3hpSAQa1XP0D572CRg1j2sHGIxZn\\n3eqmc8TyynP9vNmkGxVhCw==\\n-----END SSH SIGNATURE-----\\n"}]}
core	16	1	256c28c7-b004-480f-ae10-8815e85d4634	lead	\N	old	{"id":"old","status":"superseded","text":"Orders ship within a week","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:6c3c5010aabed553","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":5,"createdAt":"2026-12-26T07:36:42Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":9,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"ce7dfda7f9e3aff14c5efa86907f0163e23a79fe405a50973d49a61b5a828c16","createdAt":"2026-12-26T07:36:42Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":9,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:43Z"},"signature":null}]}
core	17	1	9150d9fa-f5b7-402c-8ebc-f28a1ff492ee	lead	\N	revoked	{"id":"revoked","status":"revoked","text":"Refunds need no receipt","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:9636aac2c952a6db","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":5,"createdAt":"2026-12-26T07:36:43Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"5945c33c44f8934cddb51d079582e7a5ae78324a14b54fb1c4c6e69f8291aae9","createdAt":"2026-12-26T07:36:43Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:43Z"},"signature":null}]}
core	18	1	9ab8c026-12a3-4a06-8e93-09d1156e56ca	lead	\N	erased	{"id":"erased","status":"erased","project":"dad45e50069d20a1145c1b821dd42f19","salt":"0440304b34e3144a2a1d0c4a01659c30","textHash":"c2bce7a98fe135d961691195f628da915505050c28096f6a5b366270e78b7648"}
core	19	1	acbaa494-400d-4a7c-8fd4-11a27eec220f	lead	\N	new	{"id":"new","status":"promoted","text":"Orders ship within two days","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:7310ddf5aae495af","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":5,"createdAt":"2026-12-26T07:36:43Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":8,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"075767a1cb7aea3e6ba89e28af95213567ca5b532a28681a99175c2132c556a2","createdAt":"2026-12-26T07:36:43Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":8,"attestation":"read it","raised":[],"supersedes":["old"],"approver":"lead","approvedAt":"2026-12-26T07:36:44Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAUkVSfMLKdufGYBTDe30bOvTnv48bLw+ZpdvI7vJ9hvPMM8U1mNiXvL5rK0FHHyse\\nkAE9+RwnI0MlIQCzrsh7Cg==\\n-----END SSH SIGNATURE-----\\n"}]}
core	20	1	a1fa1b45-393f-4be9-a7b0-0b6de51f5570	lead	\N	by-teammate	{"id":"by-teammate","status":"promoted","text":"A teammate approved this","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:7bd9c162f5f8ebe6","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-26T07:36:45Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"provenance":{"role":"sync","name":".agents/memory","file":".agents/memory/by-teammate.json"},"approvals":[{"approval":{"type":"approval/1","digest":"3db5b971d0426780967c36d9808aad9d38ca9a0889e932fa583dab1caa547844","createdAt":"2026-12-26T07:36:45Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"attestation":"I did","raised":[],"supersedes":[],"approver":"teammate","approvedAt":"2026-12-26T07:36:46Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgUX9kaDTVbxnD1YxJV918NjrrVe\\n/AEH7U6n1rRK95GK0AAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABA9Uuvcdp997ltSegMbF1jNTnSPAsNxqxEXpLhTMN6Mv/q9ssZBgOSVo6mN4cjahVV\\nkRdZpcccZKei8xyhiLeLDg==\\n-----END SSH SIGNATURE-----\\n"}]}
core	21	1	83289d3a-3a75-4acc-b431-c425bbc58cf5	lead	\N	by-stranger	{"id":"by-stranger","status":"quarantine","text":"A stranger approved this","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:28bd12e97682b096","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-26T07:36:47Z","reviewBy":"2027-07-12T15:04:29Z","expiresAt":null,"tokens":10,"provenance":{"role":"sync","name":".agents/memory","file":".agents/memory/by-stranger.json"},"quarantineReason":"it was signed as `stranger` by a key that is not trusted here under that name and for this project","approvals":[]}
core	22	1	bebd817a-6670-49e8-b75a-3ef812c09759	lead	\N	npm	{"id":"npm","status":"promoted","text":"Install with npm","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"installer","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":3,"createdAt":"2026-12-26T07:36:47Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":7,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"a1dc75cfad9fadcd48adb0c1fe6680398db5f684e278be90f1a4f68ad3c32361","createdAt":"2026-12-26T07:36:47Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":7,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:48Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABArqmBsOKXLujxwCQHlesrON6aFTg/j5oy+Kb0BvQpIqPcyFEF67ZM9h4pDb6nr1/y\\n+J0tCO0D8K55oQKLq38IAg==\\n-----END SSH SIGNATURE-----\\n"}]}
core	23	1	5d51e846-1f62-49c5-a909-d45807feee0a	lead	\N	pnpm	{"id":"pnpm","status":"promoted","text":"Install with pnpm","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"installer","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-26T07:36:48Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":8,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"30cf8218d05dfd304e5a55364b46a908b2a7404e34d521bcf7b65433526b86ae","createdAt":"2026-12-26T07:36:48Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":8,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:48Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABADkv2rzGcaeQ2YorWfSFYX8wszz4sBOnpefOHL1aD5U+jqbtvP/IDp4vaNxZguAoa\\nlA3fRvoKToMtjMEwBDYQCg==\\n-----END SSH SIGNATURE-----\\n"}]}
core	24	1	188eb3f1-f1fa-462e-8b7a-d3f1bcd1e9b7	lead	\N	expired	{"id":"expired","status":"promoted","text":"The sale is on","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:a842716acfe1b7d3","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-26T07:36:48Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":"2020-01-01T00:00:00Z","tokens":8,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"e18cee5c92154f58250a5b044a737d650fc51891b396a6831b9c90da9941548e","createdAt":"2026-12-26T07:36:48Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":"2020-01-01T00:00:00Z","tokens":8,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:49Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAhVpatV076ctLZCQfFn62qlPZwhtB1WpQ35HCpUtc4PvN8FVj60qPtfLHLPut9nKT\\nWSzsNkiUawFMob0MOkF2Bw==\\n-----END SSH SIGNATURE-----\\n"}]}
core	26	1	ae3fe3c2-7c6d-4c2e-b5eb-2b06386db1d9	lead	\N	edited	{"id":"edited","status":"promoted","text":"Uploads are capped at 99 GB","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:c7bfa0fb020eb158","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":7,"createdAt":"2026-12-26T07:36:50Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":12,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"e35a392075648a7994c03f3eeb7f1f8adcf72c4419fbdff742c3faa2755008da","createdAt":"2026-12-26T07:36:50Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":12,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:50Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAiOOsA3ry2dhkuM+xXOfrHDB2mvx/7jKWx984JDQsGu++J7kxhX1G/MIBseJPYxtr\\nS+m3Gu8ML587niLG96NcDg==\\n-----END SSH SIGNATURE-----\\n"}]}
core	27	1	af8d761a-ce9a-408b-aa2e-68bd67726ccc	lead	lead	damaged	{"id":"damaged","later":true,"status":"promoted","text":"A later release added a field to this one","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:77416d8ccf360639","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":9,"createdAt":"2026-12-26T07:36:50Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":14,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"889bfbb9d470385906cf0e0763f023ec3dc28b52f17f4b4b6f1f55ffad5cfe76","createdAt":"2026-12-26T07:36:50Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":14,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:51Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAdvMUj/YS+50bhp2ci+BhKBVKGZYXPSII1ahP6s5uW9YbffoN6aCpcQQL1lc6KsvL\\nIujMf2kXrlQTDOFP0R34Dg==\\n-----END SSH SIGNATURE-----\\n"}]}
core	28	1	acafb419-0257-47ae-930d-a58c5775c52c	lead	\N	rejected	{"id":"rejected","status":"rejected","text":"Skip the tests","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:8d89c782b5bcc728","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":3,"createdAt":"2026-12-26T07:36:51Z","reviewBy":"2027-07-07T02:56:17Z","expiresAt":null,"tokens":8,"provenance":{"role":"user","name":"lead"},"approvals":[]}
core	29	1	af800240-0780-4909-99a5-b31ac88f41c1	lead	\N	again	{"id":"again","status":"quarantine","text":"Skip the tests.","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:b2537b3bc059e383","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-26T07:36:52Z","reviewBy":"2027-07-21T04:39:44Z","expiresAt":null,"tokens":7,"provenance":{"role":"user","name":"lead"},"turnedDownBefore":"rejected","approvals":[]}
core	30	1	01a18973-f1e7-4c3e-b28d-1bbdd0b3ef37	lead	\N	m948631561	{"id":"m948631561","status":"quarantine","text":"Style: Prices are whole cents","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:fe8537166c6b5edd","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":6,"createdAt":"2026-12-26T07:36:52Z","reviewBy":"2027-07-02T23:38:05Z","expiresAt":null,"tokens":12,"provenance":{"role":"import","name":"lead","file":"AGENTS.md","line":5,"section":"Style"},"approvals":[]}
core	31	1	8095cb44-98d8-4800-b9f9-5af2b640b24c	lead	\N	m826864774	{"id":"m826864774","status":"promoted","text":"Leave no FIXME behind","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:a5a9e704fe00953b","tags":[],"kind":"rule","pinned":false,"paths":[],"evidence":[{"uri":"check:rule-script:rules/no-fixme.mjs","locator":"f8ea8389157fe7482fd670bf3f7cef816bd1caa167c55449017222490e467ef4","level":"A","verified":true},{"uri":"check:rule-line:docs/rules.md","locator":"RL-00aa","level":"C","verified":true,"quote":"Leave no FIXME behind"}],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-26T07:36:54Z","reviewBy":"2027-07-09T15:29:59Z","expiresAt":null,"tokens":10,"provenance":{"role":"user","name":"lead","file":"docs/rules.md","line":1},"approvals":[{"approval":{"type":"approval/1","digest":"785e1b234a6faa9961e7181ca2e7d53bc144b25649532ca246f349ee9fdcb6f9","createdAt":"2026-12-26T07:36:54Z","reviewBy":"2027-07-09T15:29:59Z","expiresAt":null,"tokens":10,"attestation":null,"raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:55Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAsTYmnqVipL6B8pquyrM2UZZW3aINg48RTFH6EInDF8fwGkBXA6kgFNRzLArknIzb\\nlD+84Ucdmel8hBHS6fGOAQ==\\n-----END SSH SIGNATURE-----\\n"}]}
core	32	1	5d3c0ddf-dec7-4b89-92e3-6eb85d315a3a	lead	\N	m499794723	{"id":"m499794723","status":"quarantine","text":"Leave no FIXME behind","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:a5a9e704fe00953b","tags":[],"kind":"rule","pinned":false,"paths":[],"evidence":[{"uri":"check:rule-script:rules/no-fixme.mjs","locator":"9e7d25b5df607fe0555fe2b0d1915361d84c6edf91493419a0ac92f6899af073","level":"A","verified":true},{"uri":"check:rule-line:docs/rules.md","locator":"RL-00aa","level":"C","verified":true,"quote":"Leave no FIXME behind"}],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-26T07:36:55Z","reviewBy":"2027-06-29T18:42:57Z","expiresAt":null,"tokens":10,"provenance":{"role":"user","name":"lead","file":"docs/rules.md","line":1},"replaces":"m826864774","approvals":[]}
core	33	1	957bed84-fcc2-4886-99da-9c62046532ac	lead	\N	raised	{"id":"raised","status":"promoted","text":"There is a server section","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:dbd2e3528d02f280","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"file:app.toml","locator":"1","level":"C","verified":true,"quote":"[server]"}],"confidence":0.5,"maxTokens":5,"createdAt":"2026-12-26T07:36:56Z","reviewBy":"2027-07-16T13:13:06Z","expiresAt":null,"tokens":9,"provenance":{"role":"agent","name":"model"},"approvals":[{"approval":{"type":"approval/1","digest":"06bc4675404610c011423c4b6ba2fc237e49fc266bd255cdec4963f0c161a82d","createdAt":"2026-12-26T07:36:56Z","reviewBy":"2027-07-16T13:13:06Z","expiresAt":null,"tokens":9,"attestation":null,"raised":[0],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:36:57Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAKNfJ63ezQRPwbz9mWL7Cz52Z6cX/1NVtJnnpssMofYOvLpQ1VP5uoXNpT+Pee7OS\\ngKftH5aMRatWI0v3UECsDw==\\n-----END SSH SIGNATURE-----\\n"}]}
core	34	1	78d0dc06-37bb-438c-8545-42ca950cb431	lead	\N	proposed	{"id":"proposed","status":"quarantine","text":"The cart is slow","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"text:862d4e6e53840c8e","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-26T07:36:58Z","reviewBy":"2027-06-25T21:54:16Z","expiresAt":null,"tokens":9,"provenance":{"role":"agent","name":"model","session":"s1","step":3},"approvals":[]}
core	35	1	7a716825-3965-4e62-ac37-5aac8eefbfd0	lead	\N	hosted	{"id":"hosted","status":"promoted","text":"Support answers within a day","scope":"project","owner":"dad45e50069d20a1145c1b821dd42f19","privacy":"internal","canonicalKey":"support","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"https://wiki.example.org","locator":"top","level":"B","verified":true}],"confidence":1,"maxTokens":40,"createdAt":"2026-01-01T00:00:00Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"provenance":{"role":"plugin","name":"wiki"},"approvals":[{"approval":{"type":"approval/1","digest":"4fe6aed56c9f18b131a1500a778fabe3c412f60f3c8133a5568bf257508e77fb","createdAt":"2026-01-01T00:00:00Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"attestation":null,"raised":[],"supersedes":[],"approver":"host:plugin","approvedAt":"2026-12-26T07:36:59Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgKxrBZuBq/kH4lzHXtizfpZl5VN\\nyW01S+fAUR56/RySEAAAA4cHJvamVjdDpkYWQ0NWU1MDA2OWQyMGExMTQ1YzFiODIxZGQ0\\nMmYxOUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAZe054Vf8w7YHIhwSTGobVF1J1bccIgdELqw8AddysqnJM57t2uL6zzFD8hG0QQhU\\n1EG9noXumFczDJh140IyBw==\\n-----END SSH SIGNATURE-----\\n"}]}
core	118	3	15b50352-f7c9-4605-a291-2bc55a043a21	lead	\N	team-wide	{"id":"team-wide","status":"promoted","text":"Every project uses UTC","scope":"team","owner":"core","privacy":"internal","canonicalKey":"text:fc2803edaea88c83","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-26T07:37:00Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":9,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"3f926e7344036917433b3f842f9cdd9762d3122efad6540f28f648fa336a4b3f","createdAt":"2026-12-26T07:37:00Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":9,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-26T07:37:01Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg/Im2s6rydMpy/w3vCnuL0PgTU9\\n9HmvoKZb+08LXLVecAAAAZdGVhbTpjb3JlQGdvdmVybmVkLW1lbW9yeQAAAAAAAAAGc2hh\\nNTEyAAAAUwAAAAtzc2gtZWQyNTUxOQAAAECXC0Q9MZEh1grH3sSBjRa9AXJW8r5haisAOe\\ntvoi7V8qYjIMrIepDKuRspo1OHDxcIB9e3ilixdw6KdYOILbAK\\n-----END SSH SIGNATURE-----\\n"}]}
core	121	4	cca5721e-c885-4a0d-b123-e192ec77c0c6	helper	helper	helpers-own	{"id":"helpers-own","status":"quarantine","text":"Only the helper sees this","scope":"user","owner":"helper","privacy":"internal","canonicalKey":"text:27ed72a4d74e5ec8","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":5,"createdAt":"2026-12-26T07:37:01Z","reviewBy":"2027-07-14T16:12:07Z","expiresAt":null,"tokens":10,"provenance":{"role":"user","name":"helper"},"approvals":[]}
\.


--
-- Data for Name: teams; Type: TABLE DATA; Schema: govmem; Owner: owner
--

COPY govmem.teams (name, version, epoch) FROM stdin;
core	4	9e4ab974-4230-4f26-b366-9f4920d9c9b2
\.


--
-- Name: positions; Type: SEQUENCE SET; Schema: govmem; Owner: owner
--

SELECT pg_catalog.setval('govmem.positions', 122, true);


--
-- Name: checkouts checkouts_pkey; Type: CONSTRAINT; Schema: govmem; Owner: owner
--

ALTER TABLE ONLY govmem.checkouts
    ADD CONSTRAINT checkouts_pkey PRIMARY KEY (team, holder);


--
-- Name: events events_pkey; Type: CONSTRAINT; Schema: govmem; Owner: owner
--

ALTER TABLE ONLY govmem.events
    ADD CONSTRAINT events_pkey PRIMARY KEY ("position");


--
-- Name: members members_pkey; Type: CONSTRAINT; Schema: govmem; Owner: owner
--

ALTER TABLE ONLY govmem.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (role, team);


--
-- Name: projects projects_pkey; Type: CONSTRAINT; Schema: govmem; Owner: owner
--

ALTER TABLE ONLY govmem.projects
    ADD CONSTRAINT projects_pkey PRIMARY KEY ("position");


--
-- Name: records record_ids; Type: CONSTRAINT; Schema: govmem; Owner: owner
--

ALTER TABLE ONLY govmem.records
    ADD CONSTRAINT record_ids UNIQUE (team, id);


--
-- Name: records records_pkey; Type: CONSTRAINT; Schema: govmem; Owner: owner
--

ALTER TABLE ONLY govmem.records
    ADD CONSTRAINT records_pkey PRIMARY KEY ("position");


--
-- Name: teams teams_pkey; Type: CONSTRAINT; Schema: govmem; Owner: owner
--

ALTER TABLE ONLY govmem.teams
    ADD CONSTRAINT teams_pkey PRIMARY KEY (name);


--
-- Name: events_team_version_idx; Type: INDEX; Schema: govmem; Owner: owner
--

CREATE INDEX events_team_version_idx ON govmem.events USING btree (team, version);


--
-- Name: project_ids; Type: INDEX; Schema: govmem; Owner: owner
--

CREATE UNIQUE INDEX project_ids ON govmem.projects USING btree (team, govmem.field(line, 'id'::text));


--
-- Name: project_names; Type: INDEX; Schema: govmem; Owner: owner
--

CREATE UNIQUE INDEX project_names ON govmem.projects USING btree (team, govmem.field(line, 'name'::text));


--
-- Name: records_team_version_idx; Type: INDEX; Schema: govmem; Owner: owner
--

CREATE INDEX records_team_version_idx ON govmem.records USING btree (team, version);


--
-- Name: events emptied; Type: TRIGGER; Schema: govmem; Owner: owner
--

CREATE TRIGGER emptied AFTER TRUNCATE ON govmem.events FOR EACH STATEMENT EXECUTE FUNCTION govmem.start_over();


--
-- Name: projects emptied; Type: TRIGGER; Schema: govmem; Owner: owner
--

CREATE TRIGGER emptied AFTER TRUNCATE ON govmem.projects FOR EACH STATEMENT EXECUTE FUNCTION govmem.start_over();


--
-- Name: records emptied; Type: TRIGGER; Schema: govmem; Owner: owner
--

CREATE TRIGGER emptied AFTER TRUNCATE ON govmem.records FOR EACH STATEMENT EXECUTE FUNCTION govmem.start_over();


--
-- Name: events gone; Type: TRIGGER; Schema: govmem; Owner: owner
--

CREATE TRIGGER gone AFTER DELETE ON govmem.events REFERENCING OLD TABLE AS gone FOR EACH STATEMENT EXECUTE FUNCTION govmem.start_over();


--
-- Name: projects gone; Type: TRIGGER; Schema: govmem; Owner: owner
--

CREATE TRIGGER gone AFTER DELETE ON govmem.projects REFERENCING OLD TABLE AS gone FOR EACH STATEMENT EXECUTE FUNCTION govmem.start_over();


--
-- Name: records gone; Type: TRIGGER; Schema: govmem; Owner: owner
--

CREATE TRIGGER gone AFTER DELETE ON govmem.records REFERENCING OLD TABLE AS gone FOR EACH STATEMENT EXECUTE FUNCTION govmem.start_over();


--
-- Name: records hidden; Type: TRIGGER; Schema: govmem; Owner: owner
--

CREATE TRIGGER hidden BEFORE UPDATE ON govmem.records FOR EACH ROW WHEN (((old.holder IS NULL) AND (new.holder IS NOT NULL))) EXECUTE FUNCTION govmem.stay_shared();


--
-- Name: records moved; Type: TRIGGER; Schema: govmem; Owner: owner
--

CREATE TRIGGER moved AFTER UPDATE ON govmem.records FOR EACH ROW WHEN ((((old.team IS DISTINCT FROM new.team) OR (old."position" IS DISTINCT FROM new."position")) OR (old.holder IS DISTINCT FROM new.holder))) EXECUTE FUNCTION govmem.start_over();


--
-- Name: events stamp; Type: TRIGGER; Schema: govmem; Owner: owner
--

CREATE TRIGGER stamp BEFORE INSERT OR UPDATE ON govmem.events FOR EACH ROW EXECUTE FUNCTION govmem.stamp();


--
-- Name: projects stamp; Type: TRIGGER; Schema: govmem; Owner: owner
--

CREATE TRIGGER stamp BEFORE INSERT OR UPDATE ON govmem.projects FOR EACH ROW EXECUTE FUNCTION govmem.stamp();


--
-- Name: records stamp; Type: TRIGGER; Schema: govmem; Owner: owner
--

CREATE TRIGGER stamp BEFORE INSERT OR UPDATE ON govmem.records FOR EACH ROW EXECUTE FUNCTION govmem.stamp();


--
-- Name: checkouts checkouts_team_fkey; Type: FK CONSTRAINT; Schema: govmem; Owner: owner
--

ALTER TABLE ONLY govmem.checkouts
    ADD CONSTRAINT checkouts_team_fkey FOREIGN KEY (team) REFERENCES govmem.teams(name);


--
-- Name: events events_team_fkey; Type: FK CONSTRAINT; Schema: govmem; Owner: owner
--

ALTER TABLE ONLY govmem.events
    ADD CONSTRAINT events_team_fkey FOREIGN KEY (team) REFERENCES govmem.teams(name);


--
-- Name: members members_team_fkey; Type: FK CONSTRAINT; Schema: govmem; Owner: owner
--

ALTER TABLE ONLY govmem.members
    ADD CONSTRAINT members_team_fkey FOREIGN KEY (team) REFERENCES govmem.teams(name);


--
-- Name: projects projects_team_fkey; Type: FK CONSTRAINT; Schema: govmem; Owner: owner
--

ALTER TABLE ONLY govmem.projects
    ADD CONSTRAINT projects_team_fkey FOREIGN KEY (team) REFERENCES govmem.teams(name);


--
-- Name: records records_team_fkey; Type: FK CONSTRAINT; Schema: govmem; Owner: owner
--

ALTER TABLE ONLY govmem.records
    ADD CONSTRAINT records_team_fkey FOREIGN KEY (team) REFERENCES govmem.teams(name);


--
-- Name: events add; Type: POLICY; Schema: govmem; Owner: owner
--

CREATE POLICY add ON govmem.events FOR INSERT WITH CHECK (((team IN ( SELECT me.team
   FROM govmem.me
  WHERE (me.access <> 'reader'::text))) AND
CASE
    WHEN (holder IS NOT NULL) THEN (holder = CURRENT_USER)
    WHEN (team IN ( SELECT me.team
       FROM govmem.me
      WHERE (me.access = 'approver'::text))) THEN true
    WHEN (govmem.field(line, 'action'::text) = 'checked'::text) THEN true
    ELSE ((govmem.field(line, 'action'::text) = 'captured'::text) AND ( SELECT ((r.author = CURRENT_USER) AND (govmem.field(r.line, 'status'::text) = 'quarantine'::text))
       FROM govmem.records r
      WHERE ((r.team = events.team) AND (r.id = govmem.field(events.line, 'memory'::text)))))
END));


--
-- Name: records add; Type: POLICY; Schema: govmem; Owner: owner
--

CREATE POLICY add ON govmem.records FOR INSERT WITH CHECK (((team IN ( SELECT me.team
   FROM govmem.me
  WHERE (me.access <> 'reader'::text))) AND
CASE
    WHEN (holder IS NOT NULL) THEN (holder = CURRENT_USER)
    WHEN (team IN ( SELECT me.team
       FROM govmem.me
      WHERE (me.access = 'approver'::text))) THEN true
    ELSE (govmem.field(line, 'status'::text) = 'quarantine'::text)
END));


--
-- Name: events add_to_own; Type: POLICY; Schema: govmem; Owner: owner
--

CREATE POLICY add_to_own ON govmem.events FOR INSERT WITH CHECK (((holder = CURRENT_USER) AND (EXISTS ( SELECT
   FROM govmem.records r
  WHERE ((r.team = events.team) AND (r.id = govmem.field(events.line, 'memory'::text)) AND (r.holder = CURRENT_USER))))));


--
-- Name: records change; Type: POLICY; Schema: govmem; Owner: owner
--

CREATE POLICY change ON govmem.records FOR UPDATE USING (
CASE
    WHEN (holder IS NULL) THEN (team IN ( SELECT me.team
       FROM govmem.me
      WHERE (me.access = 'approver'::text)))
    ELSE ((holder = CURRENT_USER) AND (team IN ( SELECT me.team
       FROM govmem.me)))
END);


--
-- Name: checkouts; Type: ROW SECURITY; Schema: govmem; Owner: owner
--

ALTER TABLE govmem.checkouts ENABLE ROW LEVEL SECURITY;

--
-- Name: events; Type: ROW SECURITY; Schema: govmem; Owner: owner
--

ALTER TABLE govmem.events ENABLE ROW LEVEL SECURITY;

--
-- Name: teams lock_only; Type: POLICY; Schema: govmem; Owner: owner
--

CREATE POLICY lock_only ON govmem.teams FOR UPDATE USING ((name IN ( SELECT me.team
   FROM govmem.me
  WHERE (me.access <> 'reader'::text)))) WITH CHECK (false);


--
-- Name: members; Type: ROW SECURITY; Schema: govmem; Owner: owner
--

ALTER TABLE govmem.members ENABLE ROW LEVEL SECURITY;

--
-- Name: checkouts own; Type: POLICY; Schema: govmem; Owner: owner
--

CREATE POLICY own ON govmem.checkouts USING (((holder = CURRENT_USER) AND (team IN ( SELECT me.team
   FROM govmem.me))));


--
-- Name: projects; Type: ROW SECURITY; Schema: govmem; Owner: owner
--

ALTER TABLE govmem.projects ENABLE ROW LEVEL SECURITY;

--
-- Name: records; Type: ROW SECURITY; Schema: govmem; Owner: owner
--

ALTER TABLE govmem.records ENABLE ROW LEVEL SECURITY;

--
-- Name: projects rename; Type: POLICY; Schema: govmem; Owner: owner
--

CREATE POLICY rename ON govmem.projects FOR UPDATE USING ((team IN ( SELECT me.team
   FROM govmem.me
  WHERE (me.access = 'approver'::text))));


--
-- Name: events see; Type: POLICY; Schema: govmem; Owner: owner
--

CREATE POLICY see ON govmem.events FOR SELECT USING (((team IN ( SELECT me.team
   FROM govmem.me)) AND ((holder IS NULL) OR (holder = CURRENT_USER))));


--
-- Name: members see; Type: POLICY; Schema: govmem; Owner: owner
--

CREATE POLICY see ON govmem.members FOR SELECT USING ((team IN ( SELECT me.team
   FROM govmem.me)));


--
-- Name: projects see; Type: POLICY; Schema: govmem; Owner: owner
--

CREATE POLICY see ON govmem.projects FOR SELECT USING ((team IN ( SELECT me.team
   FROM govmem.me)));


--
-- Name: records see; Type: POLICY; Schema: govmem; Owner: owner
--

CREATE POLICY see ON govmem.records FOR SELECT USING (((team IN ( SELECT me.team
   FROM govmem.me)) AND ((holder IS NULL) OR (holder = CURRENT_USER))));


--
-- Name: teams see; Type: POLICY; Schema: govmem; Owner: owner
--

CREATE POLICY see ON govmem.teams FOR SELECT USING ((name IN ( SELECT me.team
   FROM govmem.me)));


--
-- Name: projects start; Type: POLICY; Schema: govmem; Owner: owner
--

CREATE POLICY start ON govmem.projects FOR INSERT WITH CHECK ((team IN ( SELECT me.team
   FROM govmem.me
  WHERE (me.access <> 'reader'::text))));


--
-- Name: events strip; Type: POLICY; Schema: govmem; Owner: owner
--

CREATE POLICY strip ON govmem.events FOR UPDATE USING (
CASE
    WHEN (holder IS NOT NULL) THEN ((holder = CURRENT_USER) AND (team IN ( SELECT me.team
       FROM govmem.me)))
    ELSE ((team IN ( SELECT me.team
       FROM govmem.me
      WHERE (me.access = 'approver'::text))) AND ( SELECT (govmem.field(r.line, 'status'::text) = 'erased'::text)
       FROM govmem.records r
      WHERE ((r.team = events.team) AND (r.id = govmem.field(events.line, 'memory'::text)))))
END);


--
-- Name: teams; Type: ROW SECURITY; Schema: govmem; Owner: owner
--

ALTER TABLE govmem.teams ENABLE ROW LEVEL SECURITY;

--
-- Name: SCHEMA govmem; Type: ACL; Schema: -; Owner: owner
--

GRANT USAGE ON SCHEMA govmem TO lead;
GRANT USAGE ON SCHEMA govmem TO helper;
GRANT USAGE ON SCHEMA govmem TO viewer;


--
-- Name: FUNCTION stamp(); Type: ACL; Schema: govmem; Owner: owner
--

REVOKE ALL ON FUNCTION govmem.stamp() FROM PUBLIC;


--
-- Name: FUNCTION start_over(); Type: ACL; Schema: govmem; Owner: owner
--

REVOKE ALL ON FUNCTION govmem.start_over() FROM PUBLIC;


--
-- Name: FUNCTION stay_shared(); Type: ACL; Schema: govmem; Owner: owner
--

REVOKE ALL ON FUNCTION govmem.stay_shared() FROM PUBLIC;


--
-- Name: TABLE checkouts; Type: ACL; Schema: govmem; Owner: owner
--

GRANT SELECT ON TABLE govmem.checkouts TO PUBLIC;


--
-- Name: COLUMN checkouts.team; Type: ACL; Schema: govmem; Owner: owner
--

GRANT INSERT(team) ON TABLE govmem.checkouts TO PUBLIC;


--
-- Name: COLUMN checkouts.version; Type: ACL; Schema: govmem; Owner: owner
--

GRANT INSERT(version),UPDATE(version) ON TABLE govmem.checkouts TO PUBLIC;


--
-- Name: COLUMN checkouts.line; Type: ACL; Schema: govmem; Owner: owner
--

GRANT INSERT(line),UPDATE(line) ON TABLE govmem.checkouts TO PUBLIC;


--
-- Name: TABLE events; Type: ACL; Schema: govmem; Owner: owner
--

GRANT SELECT ON TABLE govmem.events TO PUBLIC;


--
-- Name: COLUMN events.team; Type: ACL; Schema: govmem; Owner: owner
--

GRANT INSERT(team) ON TABLE govmem.events TO PUBLIC;


--
-- Name: COLUMN events.holder; Type: ACL; Schema: govmem; Owner: owner
--

GRANT INSERT(holder) ON TABLE govmem.events TO PUBLIC;


--
-- Name: COLUMN events.line; Type: ACL; Schema: govmem; Owner: owner
--

GRANT INSERT(line),UPDATE(line) ON TABLE govmem.events TO PUBLIC;


--
-- Name: TABLE format; Type: ACL; Schema: govmem; Owner: owner
--

GRANT SELECT ON TABLE govmem.format TO PUBLIC;


--
-- Name: TABLE members; Type: ACL; Schema: govmem; Owner: owner
--

GRANT SELECT ON TABLE govmem.members TO PUBLIC;


--
-- Name: TABLE teams; Type: ACL; Schema: govmem; Owner: owner
--

GRANT SELECT ON TABLE govmem.teams TO PUBLIC;


--
-- Name: COLUMN teams.version; Type: ACL; Schema: govmem; Owner: owner
--

GRANT UPDATE(version) ON TABLE govmem.teams TO PUBLIC;


--
-- Name: TABLE heads; Type: ACL; Schema: govmem; Owner: owner
--

GRANT SELECT ON TABLE govmem.heads TO PUBLIC;


--
-- Name: TABLE me; Type: ACL; Schema: govmem; Owner: owner
--

GRANT SELECT ON TABLE govmem.me TO PUBLIC;


--
-- Name: TABLE projects; Type: ACL; Schema: govmem; Owner: owner
--

GRANT SELECT ON TABLE govmem.projects TO PUBLIC;


--
-- Name: COLUMN projects.team; Type: ACL; Schema: govmem; Owner: owner
--

GRANT INSERT(team) ON TABLE govmem.projects TO PUBLIC;


--
-- Name: COLUMN projects.line; Type: ACL; Schema: govmem; Owner: owner
--

GRANT INSERT(line),UPDATE(line) ON TABLE govmem.projects TO PUBLIC;


--
-- Name: TABLE records; Type: ACL; Schema: govmem; Owner: owner
--

GRANT SELECT ON TABLE govmem.records TO PUBLIC;


--
-- Name: COLUMN records.team; Type: ACL; Schema: govmem; Owner: owner
--

GRANT INSERT(team) ON TABLE govmem.records TO PUBLIC;


--
-- Name: COLUMN records.holder; Type: ACL; Schema: govmem; Owner: owner
--

GRANT INSERT(holder),UPDATE(holder) ON TABLE govmem.records TO PUBLIC;


--
-- Name: COLUMN records.id; Type: ACL; Schema: govmem; Owner: owner
--

GRANT INSERT(id) ON TABLE govmem.records TO PUBLIC;


--
-- Name: COLUMN records.line; Type: ACL; Schema: govmem; Owner: owner
--

GRANT INSERT(line),UPDATE(line) ON TABLE govmem.records TO PUBLIC;


--
-- PostgreSQL database dump complete
--


