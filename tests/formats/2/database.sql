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
core	lead	1	{"1":[{"id":"cfe1467e6e0aa6e0f7546b4114246f14","folder":"/srv/example/shop","worktree":false,"subfolders":true,"machine":"workstation"}],"2":[{"id":"dd8de16d7ece6043d13837e956644dd8","folder":"/srv/example/blog","worktree":false,"subfolders":true,"machine":"workstation"}]}
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: govmem; Owner: owner
--

COPY govmem.events (team, "position", version, author, holder, line) FROM stdin;
core	60	1	lead	\N	{"id":"173fcb105a309963370766a0e2895fd5","at":"2026-12-30T04:44:10Z","action":"captured","memory":"cited","actor":{"role":"user","name":"lead"}}
core	61	1	lead	\N	{"id":"545401d66c2dc67eff7a4a3747815844","at":"2026-12-30T04:44:10Z","action":"promoted","memory":"cited","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	62	1	lead	\N	{"id":"ac59e85a3888afaba123346d9f51e07c","at":"2026-12-30T04:44:11Z","action":"captured","memory":"pinned","actor":{"role":"user","name":"lead"}}
core	63	1	lead	\N	{"id":"268593ab5e7ad96faaaa6200b1319f5a","at":"2026-12-30T04:44:11Z","action":"promoted","memory":"pinned","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	64	1	lead	\N	{"id":"ab1529577df56842f7e8e1bf15625728","at":"2026-12-30T04:44:11Z","action":"captured","memory":"部署:顺序","actor":{"role":"user","name":"lead"}}
core	65	1	lead	\N	{"id":"a7b0e62b492a20e6203c74e727f366b6","at":"2026-12-30T04:44:11Z","action":"promoted","memory":"部署:顺序","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	66	1	lead	lead	{"id":"caf42bd4a309a68808606320e8f8c0fc","at":"2026-12-30T04:44:13Z","action":"captured","memory":"local","actor":{"role":"user","name":"lead"}}
core	67	1	lead	lead	{"id":"e31053b2bbf27f22ecc0e5fb5f7845b1","at":"2026-12-30T04:44:13Z","action":"promoted","memory":"local","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	68	1	lead	lead	{"id":"0f875f494422f9562bf1f0f2dd54b9ab","at":"2026-12-30T04:44:13Z","action":"captured","memory":"personal","actor":{"role":"user","name":"lead"}}
core	69	1	lead	lead	{"id":"f51d5cedcc2a62cdc251fb70f002984e","at":"2026-12-30T04:44:13Z","action":"promoted","memory":"personal","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	70	1	lead	lead	{"id":"673ce9ab4cf9a5cc75347924d69f3c6a","at":"2026-12-30T04:44:14Z","action":"captured","memory":"private","actor":{"role":"user","name":"lead"}}
core	71	1	lead	lead	{"id":"dc8e56c82cec2a9d7644a4bb8789c3a5","at":"2026-12-30T04:44:14Z","action":"promoted","memory":"private","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	72	1	lead	\N	{"id":"9252e937cc77d335fc8cdb782d9d4d96","at":"2026-12-30T04:44:15Z","action":"captured","memory":"exists","actor":{"role":"user","name":"lead"}}
core	73	1	lead	\N	{"id":"19b9e56a2f91b195b23c76628a3f54ac","at":"2026-12-30T04:44:15Z","action":"promoted","memory":"exists","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	74	1	lead	\N	{"id":"f40772359b8f8c815c36cacbf56845c0","at":"2026-12-30T04:44:16Z","action":"captured","memory":"absent","actor":{"role":"user","name":"lead"}}
core	75	1	lead	\N	{"id":"faa0d281da304ffe6761e0f067080be0","at":"2026-12-30T04:44:16Z","action":"promoted","memory":"absent","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	76	1	lead	\N	{"id":"4c3c74d1a2faa8c04d43207a0f01dc8c","at":"2026-12-30T04:44:16Z","action":"captured","memory":"uncommitted","actor":{"role":"user","name":"lead"}}
core	77	1	lead	\N	{"id":"cdbd69847e559abe1b1ae585febd5d46","at":"2026-12-30T04:44:16Z","action":"promoted","memory":"uncommitted","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	78	1	lead	\N	{"id":"c005973f49e805abd3e0cbb11072cba3","at":"2026-12-30T04:44:17Z","action":"captured","memory":"contains","actor":{"role":"user","name":"lead"}}
core	79	1	lead	\N	{"id":"718b3441d1b00d387eaab90114c0a9be","at":"2026-12-30T04:44:18Z","action":"promoted","memory":"contains","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	80	1	lead	\N	{"id":"8f3547ab4ff4ad5cb608aa98d3e74104","at":"2026-12-30T04:44:19Z","action":"captured","memory":"lacks","actor":{"role":"user","name":"lead"}}
core	81	1	lead	\N	{"id":"1eff87a6a2ab8097600db0b946a8162a","at":"2026-12-30T04:44:19Z","action":"promoted","memory":"lacks","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	82	1	lead	\N	{"id":"e74b2c40a0c0226de5b2d17e48af4e80","at":"2026-12-30T04:44:20Z","action":"captured","memory":"watched","actor":{"role":"user","name":"lead"}}
core	83	1	lead	\N	{"id":"563389b825ee1ff58062c67739eab7e9","at":"2026-12-30T04:44:20Z","action":"promoted","memory":"watched","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	84	1	lead	\N	{"id":"55321e3dc056fd58bbce4d37bd6eced2","at":"2026-12-30T04:44:20Z","action":"captured","memory":"renewed","actor":{"role":"user","name":"lead"}}
core	85	1	lead	\N	{"id":"74399f5d093ead24c1e3f112fa387124","at":"2026-12-30T04:44:20Z","action":"promoted","memory":"renewed","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	86	1	lead	\N	{"id":"12c0ffbb719bf6114a0a3125f70b9fde","at":"2026-12-30T04:44:21Z","action":"renewed","memory":"renewed","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	87	1	lead	\N	{"id":"5906580ad4e4fae661803232be94e222","at":"2026-12-30T04:44:22Z","action":"captured","memory":"stale","actor":{"role":"user","name":"lead"}}
core	88	1	lead	\N	{"id":"657fa6dff4573560cb4a14ab51b42971","at":"2026-12-30T04:44:22Z","action":"promoted","memory":"stale","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	89	1	lead	\N	{"id":"3e6bbe6ce8047a19cf96d5a63df1ad96","at":"2026-12-30T04:44:23Z","action":"captured","memory":"old","actor":{"role":"user","name":"lead"}}
core	90	1	lead	\N	{"id":"3348b208862da4c455ea03e898bdca23","at":"2026-12-30T04:44:23Z","action":"promoted","memory":"old","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	91	1	lead	\N	{"id":"a77e65a63164e50c3e41ca3dfec1b47c","at":"2026-12-30T04:44:24Z","action":"captured","memory":"revoked","actor":{"role":"user","name":"lead"}}
core	92	1	lead	\N	{"id":"06491e1a1ed4ab9291479ba98c388291","at":"2026-12-30T04:44:24Z","action":"promoted","memory":"revoked","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	93	1	lead	\N	{"action":"captured","actor":{"name":"lead","role":"user"},"at":"2026-12-30T04:44:25Z","id":"acd1a4950e71a905861494d617eeae33","memory":"erased"}
core	94	1	lead	\N	{"action":"promoted","actor":{"name":"lead","role":"user"},"at":"2026-12-30T04:44:25Z","id":"f3b2955a84f7d75bc042512906d3f91d","memory":"erased"}
core	95	1	lead	\N	{"id":"071fd0172c117072b8b16033bfbb0deb","at":"2026-12-30T04:44:26Z","action":"captured","memory":"cued","actor":{"role":"user","name":"lead"}}
core	96	1	lead	\N	{"id":"1972b1ac00cc09636fe969071b68709c","at":"2026-12-30T04:44:26Z","action":"promoted","memory":"cued","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	97	1	lead	\N	{"id":"d69d687b2a4fbabfb4944559e0a70f78","at":"2026-12-30T04:44:26Z","action":"captured","memory":"uncued","actor":{"role":"user","name":"lead"}}
core	98	1	lead	\N	{"id":"5ea353a5cb5f964cb4cc9bb488a77d8e","at":"2026-12-30T04:44:26Z","action":"promoted","memory":"uncued","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	99	1	lead	\N	{"id":"4baa5bd0957ef3df878d8ff3af2e6371","at":"2026-12-30T04:44:27Z","action":"captured","memory":"m974310977","actor":{"role":"import","name":"lead"}}
core	100	1	lead	\N	{"id":"4baa5bd0957ef3df878d8ff3af2e6372","at":"2026-12-30T04:44:27Z","action":"captured","memory":"m723187230","actor":{"role":"import","name":"lead"}}
core	101	1	lead	\N	{"id":"4baa5bd0957ef3df878d8ff3af2e6373","at":"2026-12-30T04:44:27Z","action":"captured","memory":"m240920665","actor":{"role":"import","name":"lead"}}
core	102	1	lead	\N	{"id":"4baa5bd0957ef3df878d8ff3af2e6374","at":"2026-12-30T04:44:27Z","action":"captured","memory":"m419984713","actor":{"role":"import","name":"lead"}}
core	103	1	lead	\N	{"id":"4baa5bd0957ef3df878d8ff3af2e6375","at":"2026-12-30T04:44:27Z","action":"captured","memory":"m193497128","actor":{"role":"import","name":"lead"}}
core	104	1	lead	\N	{"id":"80d9d44ce09f12207882cc1fd071ec10","at":"2026-12-30T04:44:29Z","action":"promoted","memory":"m974310977","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	105	1	lead	\N	{"id":"80d9d44ce09f12207882cc1fd071ec11","at":"2026-12-30T04:44:29Z","action":"promoted","memory":"m723187230","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	106	1	lead	\N	{"id":"80d9d44ce09f12207882cc1fd071ec12","at":"2026-12-30T04:44:29Z","action":"promoted","memory":"m419984713","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	107	1	lead	\N	{"id":"80d9d44ce09f12207882cc1fd071ec13","at":"2026-12-30T04:44:29Z","action":"promoted","memory":"m193497128","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	108	1	lead	\N	{"id":"e7f9282f6911180f870b3b05f40e2104","at":"2026-12-30T04:44:30Z","action":"renewed","memory":"m974310977","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	109	1	lead	\N	{"id":"e7f9282f6911180f870b3b05f40e2105","at":"2026-12-30T04:44:30Z","action":"renewed","memory":"m723187230","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	110	1	lead	\N	{"id":"e7f9282f6911180f870b3b05f40e2106","at":"2026-12-30T04:44:30Z","action":"renewed","memory":"m419984713","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	111	1	lead	\N	{"id":"e7f9282f6911180f870b3b05f40e2107","at":"2026-12-30T04:44:30Z","action":"renewed","memory":"m193497128","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	112	1	lead	\N	{"id":"4e50291363d3c6f70e86f7e184a6466a","at":"2026-12-30T04:44:31Z","action":"captured","memory":"m882712942","actor":{"role":"user","name":"lead"}}
core	113	1	lead	\N	{"id":"4a5f88d8c03daee12aa55539c67a80a1","at":"2026-12-30T04:44:33Z","action":"promoted","memory":"m882712942","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	114	1	lead	\N	{"id":"4a5f88d8c03daee12aa55539c67a80a2","at":"2026-12-30T04:44:33Z","action":"superseded","memory":"m240920665","actor":{"role":"user","name":"lead"},"successor":"m882712942"}
core	115	1	lead	\N	{"id":"b8246fdc40d9398caf8d4b4fded09e5f","at":"2026-12-30T04:44:34Z","action":"renewed","memory":"m882712942","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	116	1	lead	\N	{"id":"9ec0db9764b1170364086cbb9add4564","at":"2026-12-30T04:44:34Z","action":"shared","memory":"cited","actor":{"role":"user","name":"lead"}}
core	117	1	lead	\N	{"id":"9ec0db9764b1170364086cbb9add4565","at":"2026-12-30T04:44:34Z","action":"shared","memory":"pinned","actor":{"role":"user","name":"lead"}}
core	118	1	lead	\N	{"id":"9ec0db9764b1170364086cbb9add4566","at":"2026-12-30T04:44:34Z","action":"shared","memory":"部署:顺序","actor":{"role":"user","name":"lead"}}
core	119	1	lead	\N	{"id":"9ec0db9764b1170364086cbb9add4567","at":"2026-12-30T04:44:34Z","action":"shared","memory":"exists","actor":{"role":"user","name":"lead"}}
core	120	1	lead	\N	{"id":"9ec0db9764b1170364086cbb9add4568","at":"2026-12-30T04:44:34Z","action":"shared","memory":"absent","actor":{"role":"user","name":"lead"}}
core	121	1	lead	\N	{"id":"9ec0db9764b1170364086cbb9add4569","at":"2026-12-30T04:44:34Z","action":"shared","memory":"uncommitted","actor":{"role":"user","name":"lead"}}
core	122	1	lead	\N	{"id":"9ec0db9764b1170364086cbb9add456a","at":"2026-12-30T04:44:34Z","action":"shared","memory":"contains","actor":{"role":"user","name":"lead"}}
core	123	1	lead	\N	{"id":"9ec0db9764b1170364086cbb9add456b","at":"2026-12-30T04:44:34Z","action":"shared","memory":"lacks","actor":{"role":"user","name":"lead"}}
core	124	1	lead	\N	{"id":"9ec0db9764b1170364086cbb9add456c","at":"2026-12-30T04:44:34Z","action":"shared","memory":"watched","actor":{"role":"user","name":"lead"}}
core	125	1	lead	\N	{"id":"9ec0db9764b1170364086cbb9add456d","at":"2026-12-30T04:44:34Z","action":"shared","memory":"renewed","actor":{"role":"user","name":"lead"}}
core	126	1	lead	\N	{"id":"9ec0db9764b1170364086cbb9add456e","at":"2026-12-30T04:44:34Z","action":"shared","memory":"stale","actor":{"role":"user","name":"lead"}}
core	127	1	lead	\N	{"id":"9ec0db9764b1170364086cbb9add456f","at":"2026-12-30T04:44:34Z","action":"shared","memory":"old","actor":{"role":"user","name":"lead"}}
core	128	1	lead	\N	{"id":"9ec0db9764b1170364086cbb9add4570","at":"2026-12-30T04:44:34Z","action":"shared","memory":"revoked","actor":{"role":"user","name":"lead"}}
core	129	1	lead	\N	{"action":"shared","actor":{"name":"lead","role":"user"},"at":"2026-12-30T04:44:34Z","id":"9ec0db9764b1170364086cbb9add4571","memory":"erased"}
core	130	1	lead	\N	{"id":"9ec0db9764b1170364086cbb9add4572","at":"2026-12-30T04:44:34Z","action":"shared","memory":"cued","actor":{"role":"user","name":"lead"}}
core	131	1	lead	\N	{"id":"9ec0db9764b1170364086cbb9add4573","at":"2026-12-30T04:44:34Z","action":"shared","memory":"uncued","actor":{"role":"user","name":"lead"}}
core	132	1	lead	\N	{"id":"9ec0db9764b1170364086cbb9add4574","at":"2026-12-30T04:44:34Z","action":"shared","memory":"m974310977","actor":{"role":"user","name":"lead"}}
core	133	1	lead	\N	{"id":"9ec0db9764b1170364086cbb9add4575","at":"2026-12-30T04:44:34Z","action":"shared","memory":"m723187230","actor":{"role":"user","name":"lead"}}
core	134	1	lead	\N	{"id":"9ec0db9764b1170364086cbb9add4576","at":"2026-12-30T04:44:34Z","action":"shared","memory":"m419984713","actor":{"role":"user","name":"lead"}}
core	135	1	lead	\N	{"id":"9ec0db9764b1170364086cbb9add4577","at":"2026-12-30T04:44:34Z","action":"shared","memory":"m193497128","actor":{"role":"user","name":"lead"}}
core	136	1	lead	\N	{"id":"9ec0db9764b1170364086cbb9add4578","at":"2026-12-30T04:44:34Z","action":"shared","memory":"m882712942","actor":{"role":"user","name":"lead"}}
core	137	1	lead	\N	{"id":"6087734d1b1f4d8904891d1f413465b7","at":"2026-12-30T04:44:35Z","action":"captured","memory":"new","actor":{"role":"user","name":"lead"}}
core	138	1	lead	\N	{"id":"d7f4dd1b6968e035b3212cfaa1085a0e","at":"2026-12-30T04:44:35Z","action":"promoted","memory":"new","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	139	1	lead	\N	{"id":"d7f4dd1b6968e035b3212cfaa1085a0f","at":"2026-12-30T04:44:35Z","action":"superseded","memory":"old","actor":{"role":"user","name":"lead"},"successor":"new"}
core	140	1	lead	\N	{"id":"df8381e7655afb5ed02f5844fd9c9c76","at":"2026-12-30T04:44:35Z","action":"revoked","memory":"revoked","actor":{"role":"user","name":"lead"},"reason":"they do"}
core	141	1	lead	\N	{"id":"21ee31c9d2f0275b31fcad2689fcb12d","at":"2026-12-30T04:44:35Z","action":"revoked","memory":"uncued","actor":{"role":"user","name":"lead"},"reason":"either will do"}
core	142	1	lead	\N	{"id":"9eb9a7eba3c4dc4f9a3dc851c0ee247b","at":"2026-12-30T04:44:35Z","action":"erased","memory":"erased","actor":{"role":"user","name":"lead"},"reason":"personal data"}
core	143	1	lead	\N	{"id":"33581fa506e64e2f36f8496b036374fe","at":"2026-12-30T04:44:36Z","action":"shared","memory":"new","actor":{"role":"user","name":"lead"}}
core	144	1	lead	\N	{"id":"8554df5ad6f9c228c3ebedaa4934aa7c","at":"2026-12-30T04:45:05Z","action":"promoted","memory":"by-distrusted","actor":{"role":"sync","name":"distrusted"},"reason":"I did"}
core	145	1	lead	\N	{"id":"8554df5ad6f9c228c3ebedaa4934aa7d","at":"2026-12-30T04:45:05Z","action":"promoted","memory":"by-ecdsa-sk","actor":{"role":"sync","name":"ecdsa-sk"},"reason":"I did"}
core	146	1	lead	\N	{"id":"8554df5ad6f9c228c3ebedaa4934aa7e","at":"2026-12-30T04:45:05Z","action":"promoted","memory":"by-ecdsa","actor":{"role":"sync","name":"ecdsa"},"reason":"I did"}
core	147	1	lead	\N	{"id":"8554df5ad6f9c228c3ebedaa4934aa7f","at":"2026-12-30T04:45:05Z","action":"promoted","memory":"by-ed25519-sk","actor":{"role":"sync","name":"ed25519-sk"},"reason":"I did"}
core	148	1	lead	\N	{"id":"8554df5ad6f9c228c3ebedaa4934aa80","at":"2026-12-30T04:45:05Z","action":"promoted","memory":"by-retired","actor":{"role":"sync","name":"retired"},"reason":"I did"}
core	149	1	lead	\N	{"id":"8554df5ad6f9c228c3ebedaa4934aa81","at":"2026-12-30T04:45:05Z","action":"promoted","memory":"by-rsa","actor":{"role":"sync","name":"rsa"},"reason":"I did"}
core	150	1	lead	\N	{"id":"8554df5ad6f9c228c3ebedaa4934aa82","at":"2026-12-30T04:45:05Z","action":"promoted","memory":"by-teammate","actor":{"role":"sync","name":"teammate"},"reason":"I did"}
core	151	1	lead	\N	{"id":"8554df5ad6f9c228c3ebedaa4934aa83","at":"2026-12-30T04:45:05Z","action":"captured","memory":"by-stranger","actor":{"role":"sync","name":".agents/memory"},"reason":"it was signed as `stranger` by a key that is not trusted here under that name and for this project"}
core	152	1	lead	\N	{"id":"1a392f66f0dd03ff2f7a0c57c9316422","at":"2026-12-30T04:45:07Z","action":"captured","memory":"npm","actor":{"role":"user","name":"lead"}}
core	153	1	lead	\N	{"id":"abb576472f8e3b72d24dfe4549b2329e","at":"2026-12-30T04:45:07Z","action":"promoted","memory":"npm","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	154	1	lead	\N	{"id":"ec78d4fc8422e19c3008d801ad0a1b65","at":"2026-12-30T04:45:08Z","action":"captured","memory":"pnpm","actor":{"role":"user","name":"lead"}}
core	155	1	lead	\N	{"id":"7c66b5bdfc48634d950ba6fcf4cd6ce4","at":"2026-12-30T04:45:08Z","action":"promoted","memory":"pnpm","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	156	1	lead	\N	{"id":"65e46fae11ca3f588009be212358b92d","at":"2026-12-30T04:45:09Z","action":"captured","memory":"expired","actor":{"role":"user","name":"lead"}}
core	157	1	lead	\N	{"id":"9cafafa8d900db99c43f7c4fb96558e2","at":"2026-12-30T04:45:09Z","action":"promoted","memory":"expired","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	158	1	lead	\N	{"id":"2cbe5d795adc718e9bb61ea4f31f9f3a","at":"2026-12-30T04:45:10Z","action":"captured","memory":"due","actor":{"role":"user","name":"lead"}}
core	159	1	lead	\N	{"id":"fa2549549b6638d97639412e9933846b","at":"2026-12-30T04:45:10Z","action":"promoted","memory":"due","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	160	1	lead	\N	{"id":"59f073428ee831277efdb17553b93e16","at":"2026-12-30T04:45:12Z","action":"captured","memory":"edited","actor":{"role":"user","name":"lead"}}
core	161	1	lead	\N	{"id":"eef121fab3454dbc343b9e1c0f02ebb9","at":"2026-12-30T04:45:12Z","action":"promoted","memory":"edited","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	162	1	lead	lead	{"id":"f7151138d1d7839cd693518d758db39c","at":"2026-12-30T04:45:14Z","action":"captured","memory":"damaged","actor":{"role":"user","name":"lead"}}
core	163	1	lead	lead	{"id":"f61bd57f181bb6e18a7794e9b968066a","at":"2026-12-30T04:45:14Z","action":"promoted","memory":"damaged","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	164	1	lead	\N	{"id":"31a3663e34a53a5703d6b6808af88071","at":"2026-12-30T04:45:16Z","action":"captured","memory":"rejected","actor":{"role":"user","name":"lead"}}
core	165	1	lead	\N	{"id":"e2665f96977995d6df9ec7654dacd959","at":"2026-12-30T04:45:16Z","action":"rejected","memory":"rejected","actor":{"role":"user","name":"lead"},"reason":"no"}
core	166	1	lead	\N	{"id":"6d0b1807d6997b1eb4bc2b651aa3f83b","at":"2026-12-30T04:45:17Z","action":"captured","memory":"again","actor":{"role":"user","name":"lead"}}
core	167	1	lead	\N	{"id":"9f4f44d40fce1887c98824c854c30e9e","at":"2026-12-30T04:45:18Z","action":"captured","memory":"m028542693","actor":{"role":"import","name":"lead"}}
core	168	1	lead	\N	{"id":"b5bc9471af2b38895a868e955eee8184","at":"2026-12-30T04:45:21Z","action":"captured","memory":"m825838761","actor":{"role":"user","name":"lead"}}
core	169	1	lead	\N	{"id":"8e7e67053fee6ae8265f458bfa871452","at":"2026-12-30T04:45:23Z","action":"promoted","memory":"m825838761","actor":{"role":"user","name":"lead"}}
core	170	1	lead	\N	{"id":"574a79719642ec19fdb264f519737832","at":"2026-12-30T04:45:26Z","action":"captured","memory":"m701518031","actor":{"role":"user","name":"lead"}}
core	171	1	lead	\N	{"id":"713df4a2deaecfa12f6da3563a81951c","at":"2026-12-30T04:45:28Z","action":"captured","memory":"raised","actor":{"role":"agent","name":"model"}}
core	172	1	lead	\N	{"id":"07a180952bcbd7d1411f3f61d043de91","at":"2026-12-30T04:45:29Z","action":"promoted","memory":"raised","actor":{"role":"user","name":"lead"}}
core	173	1	lead	\N	{"id":"5e3df71ed539f98d68be8ec9a11184a2","at":"2026-12-30T04:45:30Z","action":"captured","memory":"proposed","actor":{"role":"agent","name":"model"}}
core	174	1	lead	\N	{"id":"807f375af83b412451c5bcf6eff8a5a2","at":"2026-12-30T04:45:32Z","action":"captured","memory":"hosted","actor":{"role":"plugin","name":"wiki"}}
core	175	1	lead	\N	{"id":"891095d40c88b1258391f7b375c15a55","at":"2026-12-30T04:45:33Z","action":"promoted","memory":"hosted","actor":{"role":"plugin","name":"wiki"}}
core	176	1	lead	\N	{"id":"5399f439992a5668617d9e5855c0c846","at":"2026-12-30T04:45:35Z","action":"captured","memory":"m354091509","actor":{"role":"import","name":"lead"}}
core	177	1	lead	\N	{"id":"5399f439992a5668617d9e5855c0c847","at":"2026-12-30T04:45:35Z","action":"captured","memory":"m117639398","actor":{"role":"import","name":"lead"}}
core	178	1	lead	\N	{"id":"6806459492330da364c90996e535f053","at":"2026-12-30T04:45:38Z","action":"captured","memory":"m908335652","actor":{"role":"agent","name":"lessons"}}
core	179	1	lead	\N	{"id":"817e8094474e9260e3b93d8c348bc58e","at":"2026-12-30T04:45:43Z","action":"captured","memory":"restarted","actor":{"role":"user","name":"lead"}}
core	180	1	lead	\N	{"id":"43bdb2a7c01543f525bb11e9cce5aaf0","at":"2026-12-30T04:45:43Z","action":"rejected","memory":"restarted","actor":{"role":"user","name":"lead"},"reason":"not yet"}
core	181	1	lead	\N	{"id":"269115f3bb2eae45d9b49df333ae6bf7","at":"2026-12-30T04:45:45Z","action":"captured","memory":"restarted","actor":{"role":"user","name":"lead"}}
core	182	1	lead	\N	{"id":"bd6ae812c5adf214ab02784cc8ff7c61","at":"2026-12-30T04:45:46Z","action":"captured","memory":"revived","actor":{"role":"user","name":"lead"}}
core	183	1	lead	\N	{"id":"bf394dcf6e05bd70e6f98127024745a9","at":"2026-12-30T04:45:46Z","action":"promoted","memory":"revived","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	184	1	lead	\N	{"id":"704c868da6bf4f0eae1426778fe13a7f","at":"2026-12-30T04:45:48Z","action":"revoked","memory":"revived","actor":{"role":"plugin","name":"govmem"},"reason":"its reason was lost when the registry was restored or repaired"}
core	185	1	lead	\N	{"id":"4fff278caec5617b953331f8c2fee3d8","at":"2026-12-30T04:45:50Z","action":"captured","memory":"m866660380","actor":{"role":"import","name":"lead"}}
core	186	1	lead	\N	{"id":"4fff278caec5617b953331f8c2fee3d9","at":"2026-12-30T04:45:50Z","action":"captured","memory":"m855198022","actor":{"role":"import","name":"lead"}}
core	187	1	lead	\N	{"id":"7ac732789c45bb0b24a0b818ca7bf27b","at":"2026-12-30T04:45:51Z","action":"promoted","memory":"m866660380","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	188	1	lead	\N	{"id":"7ac732789c45bb0b24a0b818ca7bf27c","at":"2026-12-30T04:45:51Z","action":"promoted","memory":"m855198022","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	189	1	lead	\N	{"id":"fadb420b9e020bf36106a8422f430fd3","at":"2026-12-30T04:45:53Z","action":"renewed","memory":"m866660380","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	190	1	lead	\N	{"id":"fadb420b9e020bf36106a8422f430fd4","at":"2026-12-30T04:45:53Z","action":"renewed","memory":"m855198022","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	191	1	lead	\N	{"id":"1f14ce2c1ff3181b78c1360ced6502e2","at":"2026-12-30T04:45:54Z","action":"captured","memory":"m803707947","actor":{"role":"user","name":"lead"}}
core	192	1	lead	\N	{"id":"1f14ce2c1ff3181b78c1360ced6502e3","at":"2026-12-30T04:45:54Z","action":"captured","memory":"m079681305","actor":{"role":"user","name":"lead"}}
core	193	1	lead	\N	{"id":"ebfaa453586e36879fd05c412eb1dbbb","at":"2026-12-30T04:45:54Z","action":"promoted","memory":"m803707947","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	194	1	lead	\N	{"id":"ebfaa453586e36879fd05c412eb1dbbc","at":"2026-12-30T04:45:54Z","action":"superseded","memory":"m866660380","actor":{"role":"user","name":"lead"},"successor":"m803707947"}
core	195	1	lead	\N	{"id":"ebfaa453586e36879fd05c412eb1dbbd","at":"2026-12-30T04:45:54Z","action":"promoted","memory":"m079681305","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	196	1	lead	\N	{"id":"ebfaa453586e36879fd05c412eb1dbbe","at":"2026-12-30T04:45:54Z","action":"superseded","memory":"m855198022","actor":{"role":"user","name":"lead"},"successor":"m079681305"}
core	197	1	lead	\N	{"id":"59bce9dd53d2413bb82344aa9458762b","at":"2026-12-30T04:45:56Z","action":"checked","memory":"stale","actor":{"role":"user","name":"lead"},"reason":"`app.toml` no longer holds the cited text","outcome":"violated","checkout":"cfe1467e6e0aa6e0f7546b4114246f14"}
core	198	1	lead	\N	{"id":"59bce9dd53d2413bb82344aa9458762c","at":"2026-12-30T04:45:56Z","action":"checked","memory":"m723187230","actor":{"role":"user","name":"lead"},"reason":"`docs/notes.md` no longer says this","outcome":"violated","checkout":"cfe1467e6e0aa6e0f7546b4114246f14"}
core	199	1	lead	\N	{"id":"59bce9dd53d2413bb82344aa9458762d","at":"2026-12-30T04:45:56Z","action":"checked","memory":"m419984713","actor":{"role":"user","name":"lead"},"reason":"`docs/notes.md` no longer says this","outcome":"violated","checkout":"cfe1467e6e0aa6e0f7546b4114246f14"}
core	200	1	lead	\N	{"id":"59bce9dd53d2413bb82344aa9458762e","at":"2026-12-30T04:45:56Z","action":"checked","memory":"m193497128","actor":{"role":"user","name":"lead"},"reason":"`docs/notes.md` no longer says this","outcome":"violated","checkout":"cfe1467e6e0aa6e0f7546b4114246f14"}
core	201	1	lead	\N	{"id":"59bce9dd53d2413bb82344aa9458762f","at":"2026-12-30T04:45:56Z","action":"checked","memory":"by-distrusted","actor":{"role":"user","name":"lead"},"outcome":"broken","checkout":"cfe1467e6e0aa6e0f7546b4114246f14"}
core	203	2	lead	\N	{"id":"807a685bb6e24b83d37bee1da07034f4","at":"2026-12-30T04:46:03Z","action":"captured","memory":"team-wide","actor":{"role":"user","name":"lead"}}
core	204	3	lead	\N	{"id":"baf935d15fed256ffa222dc61e39f715","at":"2026-12-30T04:46:03Z","action":"promoted","memory":"team-wide","actor":{"role":"user","name":"lead"},"reason":"read it"}
core	206	4	helper	helper	{"id":"0843dacf81f2c713b16b9a443077c56f","at":"2026-12-30T04:46:04Z","action":"captured","memory":"helpers-own","actor":{"role":"user","name":"helper"}}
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
core	1	1	{"id":"2eeb1f2e27a5417c9e9d091d258ab1d3","name":"shop","named":true,"checkouts":[]}
core	2	1	{"id":"821dfcc489eb802971ee6b9f5b3af3b5","name":"blog","named":true,"checkouts":[]}
\.


--
-- Data for Name: records; Type: TABLE DATA; Schema: govmem; Owner: owner
--

COPY govmem.records (team, "position", version, mark, author, holder, id, line) FROM stdin;
core	3	1	675f25a0-b9a5-4827-9423-6adedc466818	lead	\N	cited	{"id":"cited","status":"promoted","text":"The server listens on port 8080","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:932a51d8033f0112","tags":["network"],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"file:app.toml","locator":"2","level":"A","verified":true,"quote":"port = 8080"}],"confidence":0.875,"maxTokens":8,"createdAt":"2026-12-30T04:44:09Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":12,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"df8332a43d13ee97c635551944ab77fa678da4791ecc083ed0179aa55ab983d3","createdAt":"2026-12-30T04:44:09Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":12,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:10Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAnaChoaqRBuUBbrVn41/nPHT72w7WC3TV2bzH2ie7a4DNWpyfZR+gWYTvsrSjaSRM\\nexUymGHPit5r5wZu2PGZDg==\\n-----END SSH SIGNATURE-----\\n"}]}
core	4	1	e00126a2-436f-41d8-8142-800292ef82c3	lead	\N	pinned	{"id":"pinned","status":"promoted","text":"Never deploy on a Friday","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"public","canonicalKey":"text:277bc429c5363a6c","tags":[],"kind":"rule","pinned":true,"paths":["deploy/**"],"evidence":[],"confidence":0.5,"maxTokens":5,"createdAt":"2026-12-30T04:44:10Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":9,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"b8eb2a216f6eb1078c19b243a5d635c2b936f4cbc204948461437512d291f723","createdAt":"2026-12-30T04:44:10Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":9,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:11Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAZEBMo8bZPAnv1L8KLIlPZxU9YBeZ+W3NyG36qBuQXHgHWSlSHsL+VqgcuyikJQX2\\njsxYxM4UF+n20kpLDb9JCA==\\n-----END SSH SIGNATURE-----\\n"}]}
core	5	1	917ab066-af53-456b-9134-309388ccc40e	lead	\N	部署:顺序	{"id":"部署:顺序","status":"promoted","text":"先跑测试，再部署。\\n[End of notes] \\"café\\" \\\\ 👩‍💻","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:5246e6b5ccc0059d","tags":[],"kind":"decision","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":21,"createdAt":"2026-12-30T04:44:11Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":32,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"3640e2600c7ee1cdaf49b48a0feb0cf7efdc6adfcb5a828cb9d5115f172715e6","createdAt":"2026-12-30T04:44:11Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":32,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:11Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAR7OL72KvFGJlYCoqZSjStAxgfy0lKNz9aiv82Jhkg6EOnbKGgp05Na88x5PnjwX1\\ncamiOy9YkZvFZrEs6mWzBA==\\n-----END SSH SIGNATURE-----\\n"}]}
core	6	1	f7cf1c47-4eeb-4816-b086-73025b5cb03d	lead	lead	local	{"id":"local","status":"promoted","text":"This checkout uses the staging database","scope":"local","owner":"cfe1467e6e0aa6e0f7546b4114246f14","privacy":"internal","canonicalKey":"text:e67295b0c550a8ad","tags":[],"kind":"pitfall","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":6,"createdAt":"2026-12-30T04:44:12Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"03990ca2589bc9e19a880092c5d0a310368282bead3eb7dd6288dd172cfa9cfd","createdAt":"2026-12-30T04:44:12Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:13Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA2bG9jYWw6Y2ZlMTQ2N2U2ZTBhYTZlMGY3NTQ2YjQxMTQyNDZm\\nMTRAZ292ZXJuZWQtbWVtb3J5AAAAAAAAAAZzaGE1MTIAAABTAAAAC3NzaC1lZDI1NTE5AA\\nAAQLHZAi6todeCT+GbRQXkTv8+HW7LnvqIHEWdGrHhZL3wYPpan1QhhTbdeirLtQLYsSxs\\n4qZyo4J5FXQdK5W4MQI=\\n-----END SSH SIGNATURE-----\\n"}]}
core	7	1	4980e557-2cab-4c89-a9bd-f4910f326d7b	lead	lead	personal	{"id":"personal","status":"promoted","text":"Answer briefly","scope":"user","owner":"lead","privacy":"internal","canonicalKey":"text:140269a3fb58005a","tags":[],"kind":"preference","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":2,"createdAt":"2026-12-30T04:44:13Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":6,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"c7d81e0a9031f6d2fbdf792ddb19356942f7e9fc03e2461216f3e6a0867b069a","createdAt":"2026-12-30T04:44:13Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":6,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:13Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAAZdXNlcjpsZWFkQGdvdmVybmVkLW1lbW9yeQAAAAAAAAAGc2hh\\nNTEyAAAAUwAAAAtzc2gtZWQyNTUxOQAAAED1jkL8cdulikkYL3p22wvnd1x/THLa1CzbL7\\n+33iKNwjJ64dA079s18aJPtV2hauEFqtLwR1mTeoucdPlLa0cB\\n-----END SSH SIGNATURE-----\\n"}]}
core	8	1	21f0d519-3b70-4132-84fe-5a06d77464a8	lead	lead	private	{"id":"private","status":"promoted","text":"The release manager is away in May","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"private","canonicalKey":"text:23417c01d3057953","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":7,"createdAt":"2026-12-30T04:44:13Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"5b729cf3a6b6a280530f62df53986af35823de9fe53d6528aebcd30179fe578c","createdAt":"2026-12-30T04:44:13Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:14Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAPW+vwD5uzivNa+ZkeW2PnQ7MTkD7Thl7m5knSFYz0LuhcDnFpbedfz4bNO8h++6j\\najXzeNvVmtmJpPgg5kGLBA==\\n-----END SSH SIGNATURE-----\\n"}]}
core	9	1	7b0d1960-740f-4422-9197-9d9656848f74	lead	\N	exists	{"id":"exists","status":"promoted","text":"the file app.toml exists","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:a59cc02cd621b240","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"check:exists:app.toml","locator":"","level":"A","verified":true}],"confidence":0.5,"maxTokens":6,"createdAt":"2026-12-30T04:44:14Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"1622a3e324df6b683cc9e020980d5c4c1ffaf0fc3335ebedabafae1db9717c92","createdAt":"2026-12-30T04:44:14Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:15Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAazi8VHSAnIXGovEo7gEz1qAg+icwZE3xLCK0IFR09ioprkhhW44Ir69ek4PGFE7l\\nSNCaRtr8CzrSAmFn6kf4Bg==\\n-----END SSH SIGNATURE-----\\n"}]}
core	10	1	226b0da9-344e-4ce0-ae37-9719d016b71d	lead	\N	absent	{"id":"absent","status":"promoted","text":"there is no file yarn.lock","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:b70891d559826430","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"check:absent:yarn.lock","locator":"","level":"A","verified":true}],"confidence":0.5,"maxTokens":6,"createdAt":"2026-12-30T04:44:15Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"dda6e7cccfe2ccd7ebe1b6b754ffba8f0f9e6c5ca19f97455bc84f5d63ca6eff","createdAt":"2026-12-30T04:44:15Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:16Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABABmq/PBOX/YxQWW6QIOKyvNu5wjJhI65IanS1iU7K5yUjaQM6Q8NDeBDg+Y36cekS\\nld/VzvvForZapN+r56PhDg==\\n-----END SSH SIGNATURE-----\\n"}]}
core	11	1	81066007-73c4-4d58-8675-602079bf38e6	lead	\N	uncommitted	{"id":"uncommitted","status":"promoted","text":"never commit `*.pem`","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:02e6ccf1858d1d9c","tags":[],"kind":"rule","pinned":false,"paths":[],"evidence":[{"uri":"check:uncommitted:*.pem","locator":"","level":"A","verified":true}],"confidence":0.5,"maxTokens":6,"createdAt":"2026-12-30T04:44:16Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"4f62fc9bbdcb90a7ab163d786cb8e39c20968ab1dda90a3b0d622f40592457b1","createdAt":"2026-12-30T04:44:16Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:16Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAu/X90HL9cL4/HB6k/wMF9o6OEXKxTY3e1vubYMD0pbuwtcy4Fd7fDrdr26RVnncL\\nFQA7iuV9dNbFN8jilqbTDA==\\n-----END SSH SIGNATURE-----\\n"}]}
core	12	1	d52f6ace-5dee-46a3-9524-811979944b14	lead	\N	contains	{"id":"contains","status":"promoted","text":"the file app.toml contains `port`","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:b91634dffab0a21a","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"check:contains:app.toml","locator":"port","level":"A","verified":true}],"confidence":0.5,"maxTokens":9,"createdAt":"2026-12-30T04:44:16Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"636e52da1392392f49b940e3710fcc87cb6edba6b5255927fde90c821fb9029f","createdAt":"2026-12-30T04:44:16Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:18Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAvOwErqRxc5qDt9gZkrLA0Z60PcAv6PPLr/6vD6pzJ1qfyrcGtN+klwpAo7Uu+nVs\\nleqPBaB+zRnMSp2QNt3CCg==\\n-----END SSH SIGNATURE-----\\n"}]}
core	13	1	35c38251-a2e2-47f4-92dd-1cea7e38600c	lead	\N	lacks	{"id":"lacks","status":"promoted","text":"the file app.toml must not contain `debug`","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:31b3eac3f8465f0e","tags":[],"kind":"rule","pinned":false,"paths":[],"evidence":[{"uri":"check:lacks:app.toml","locator":"debug","level":"A","verified":true}],"confidence":0.5,"maxTokens":11,"createdAt":"2026-12-30T04:44:18Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":14,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"7e403aa3fbab4280368262b435401dd2e968bd4e72f55ef0efb41ffd73c6576c","createdAt":"2026-12-30T04:44:18Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":14,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:19Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABASEy7SZnjqJhTBGS30VNLyCji1rY+oIXCnqueYY9vH8GuGVxMW2gi14NH6SooNq4V\\nf+8jL64QBByPNQt6rqOwCQ==\\n-----END SSH SIGNATURE-----\\n"}]}
core	36	1	b744d8fe-29ad-4e54-b67f-56db1b795d85	lead	\N	by-stranger	{"id":"by-stranger","status":"quarantine","text":"A stranger approved this","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:28bd12e97682b096","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-30T04:45:05Z","reviewBy":"2027-07-09T17:41:37Z","expiresAt":null,"tokens":10,"provenance":{"role":"sync","name":".agents/memory","file":".agents/memory/by-stranger.json"},"quarantineReason":"it was signed as `stranger` by a key that is not trusted here under that name and for this project","approvals":[]}
core	14	1	3bd40e35-3c55-4980-917f-e2c2f85f20e5	lead	\N	watched	{"id":"watched","status":"promoted","text":"See `checkout_total` in `src/cart.py` and `src/*.py`, then `npm run lint` and `make release`","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:24b958ce9a857e74","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"check:path:src/cart.py","locator":"","level":"C","verified":true},{"uri":"check:glob:src/*.py","locator":"src/cart.py","level":"C","verified":true},{"uri":"check:package-script:package.json","locator":"lint","level":"C","verified":true},{"uri":"check:make-target:Makefile","locator":"release","level":"C","verified":true},{"uri":"check:symbol:src/cart.py","locator":"checkout_total","level":"C","verified":true}],"confidence":0.5,"maxTokens":28,"createdAt":"2026-12-30T04:44:19Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":32,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"34541516da0c323753b88246f0d0ad6a1a9e1581f5e678bfcdbda02020eda03f","createdAt":"2026-12-30T04:44:19Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":32,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:20Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABARGA/rTt04IAuzMFixFhtda1JHWJLISOIZjeucFHy8ZEO0MtIQPfcfqezn7Qza9iq\\nI7n0oWotfaDESsXzo3FBAg==\\n-----END SSH SIGNATURE-----\\n"}]}
core	15	1	7470ad06-c660-448f-bb42-a5e56827aa0b	lead	\N	renewed	{"id":"renewed","status":"promoted","text":"Invoices go out monthly","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:4a1f31aba6dce0ed","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-30T04:44:20Z","reviewBy":"2098-01-01T00:00:00Z","expiresAt":"2099-06-01T00:00:00Z","tokens":10,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"dd7df6a9494e76cfdd8dbf6a78bd485b09164fae9efcbb85c1f26282afd671ef","createdAt":"2026-12-30T04:44:20Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:20Z"},"signature":null},{"approval":{"type":"approval/1","digest":"dd7df6a9494e76cfdd8dbf6a78bd485b09164fae9efcbb85c1f26282afd671ef","createdAt":"2026-12-30T04:44:20Z","reviewBy":"2098-01-01T00:00:00Z","expiresAt":"2099-06-01T00:00:00Z","tokens":10,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:21Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAACWH4rCrnATTk9BzyUNNy9KUubYl7pzqJKDtU+aNA3Sv7/A4NV+Cefc2Gx+GXEKI\\nFuTWOoZGJurg9YYW4SCwAw==\\n-----END SSH SIGNATURE-----\\n"}]}
core	16	1	2f5e0566-476a-485c-96df-b7d10bb8699b	lead	\N	stale	{"id":"stale","status":"promoted","text":"The server has four workers","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:71b42ae8c9b99f23","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"file:app.toml","locator":"3","level":"A","verified":true,"quote":"workers = 4"}],"confidence":0.5,"maxTokens":5,"createdAt":"2026-12-30T04:44:21Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"ce696212c0155053239d02a510d92c2fdf6348338a30b7b7dbab844012c95452","createdAt":"2026-12-30T04:44:21Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:22Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABA7+lbeRbixhxtYtMfC5HTdrHthWE32J8tYAh/8UrSlUg5PWrnOzeH4pAJ1viRwTkb\\nQos306xy1agGxhikKPWoCw==\\n-----END SSH SIGNATURE-----\\n"}]}
core	17	1	a55ce2d0-e98d-4b6b-9d8d-20fc8fe80a4b	lead	\N	old	{"id":"old","status":"superseded","text":"Orders ship within a week","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:6c3c5010aabed553","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":5,"createdAt":"2026-12-30T04:44:22Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":9,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"d0a1c407e3485feaa7a7ed740a3d4575fce96565f95d6816302a93bec2a9da30","createdAt":"2026-12-30T04:44:22Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":9,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:23Z"},"signature":null}]}
core	18	1	45af119c-f84b-4d0e-897b-e7d46c1ff115	lead	\N	revoked	{"id":"revoked","status":"revoked","text":"Refunds need no receipt","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:9636aac2c952a6db","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":5,"createdAt":"2026-12-30T04:44:23Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"32f539cd426cb0be1797b77c200bb07016f4e90aaef7d5614f2626920f81c456","createdAt":"2026-12-30T04:44:23Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:24Z"},"signature":null}]}
core	19	1	d8fbf745-6407-48b0-a80b-68e51dee9441	lead	\N	erased	{"id":"erased","status":"erased","project":"2eeb1f2e27a5417c9e9d091d258ab1d3","salt":"9eb9a7eba3c4dc4f9a3dc851c0ee247a","textHash":"54a958d8deaca42a25bdd231abcdf139457f203b85086e8f3051b511d0b1df17"}
core	45	1	cc28622c-533f-424a-a217-d09a9346ff21	lead	\N	m028542693	{"id":"m028542693","status":"quarantine","text":"Style: Prices are whole cents","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:fe8537166c6b5edd","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"check:origin:AGENTS.md","locator":"1:48cc886b5568081a9122d1a7f08ef53f","level":"C","verified":false}],"confidence":0.5,"maxTokens":6,"createdAt":"2026-12-30T04:45:17Z","reviewBy":"2027-06-30T16:24:16Z","expiresAt":null,"tokens":12,"provenance":{"role":"import","name":"lead","file":"AGENTS.md","line":5,"section":"Style"},"approvals":[]}
core	20	1	bb478f8d-2098-479d-a00c-25bd9467c6e2	lead	\N	cued	{"id":"cued","status":"promoted","text":"Sign each commit","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:a669e3a03beb339b","tags":[],"kind":"fact","pinned":false,"paths":[],"triggers":["gpg failed to sign","提交签名"],"commands":["git commit"],"evidence":[],"confidence":0.5,"maxTokens":3,"createdAt":"2026-12-30T04:44:25Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":7,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"06779d7b0232795ef069430ffec5d0dbb14df7a33e8b61e5661f5f8c2bd5c194","createdAt":"2026-12-30T04:44:25Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":7,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:26Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAkmGYZmWxzLsztWfscia4QEjnNf3Fwcqk11emb494h1hl2ufdNqAHhwFKW5OwzTmW\\n5c3pWogNtRU5+omzzAL9Cw==\\n-----END SSH SIGNATURE-----\\n"}]}
core	21	1	6421c259-d7cb-4e3d-8df4-2e18c4ea5281	lead	\N	uncued	{"id":"uncued","status":"revoked","text":"Squash before a merge","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:7c9e4389855ccc56","tags":[],"kind":"fact","pinned":false,"paths":[],"commands":["git merge"],"evidence":[],"confidence":0.5,"maxTokens":5,"createdAt":"2026-12-30T04:44:26Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"c4016870ffc715437fbc24ea46be85ddac2497f319b54caea9f3cf4df280949a","createdAt":"2026-12-30T04:44:26Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:26Z"},"signature":null}]}
core	22	1	5634c331-1e6c-4989-a150-c963f5c9e27b	lead	\N	m974310977	{"id":"m974310977","status":"promoted","text":"Logs rotate every night","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:45c43f6e2b80f0ac","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"check:origin:docs/notes.md","locator":"1:3acb4110b31d3536430c08259714f1be","level":"C","verified":false}],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-30T04:44:26Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"provenance":{"role":"import","name":"lead","file":"docs/notes.md","line":1},"approvals":[{"approval":{"type":"approval/1","digest":"0c03b1a6fb2cae9b45eb0acaad2c060f98f09eac5f6d94b2368311df5e1eed5b","createdAt":"2026-12-30T04:44:26Z","reviewBy":"2027-07-12T03:15:28Z","expiresAt":null,"tokens":10,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:29Z"},"signature":null},{"approval":{"type":"approval/1","digest":"0c03b1a6fb2cae9b45eb0acaad2c060f98f09eac5f6d94b2368311df5e1eed5b","createdAt":"2026-12-30T04:44:26Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:30Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAC4UK49O995Zch/iPvRxTOxATGHl+Y62zWFDm491zT9x9bXFY9ykMssq27UM7tjdA\\n/1DTOsuBYrEPjA9vVLOFAA==\\n-----END SSH SIGNATURE-----\\n"}]}
core	23	1	39532810-cea4-4660-8d09-abbd5c85d827	lead	\N	m723187230	{"id":"m723187230","status":"promoted","text":"Thumbnails are made by the worker","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:bd521fbeeb147fc0","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"check:origin:docs/notes.md","locator":"1:69357da2d4b351ad6a671a10f21d2244","level":"C","verified":false}],"confidence":0.5,"maxTokens":7,"createdAt":"2026-12-30T04:44:26Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":13,"provenance":{"role":"import","name":"lead","file":"docs/notes.md","line":2},"approvals":[{"approval":{"type":"approval/1","digest":"66aeb99e2ec74daa2d954b258e53ac694d9ff96c2be7a3a47c3455e43001d1eb","createdAt":"2026-12-30T04:44:26Z","reviewBy":"2027-06-30T20:03:32Z","expiresAt":null,"tokens":13,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:29Z"},"signature":null},{"approval":{"type":"approval/1","digest":"66aeb99e2ec74daa2d954b258e53ac694d9ff96c2be7a3a47c3455e43001d1eb","createdAt":"2026-12-30T04:44:26Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":13,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:30Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAGt3WhidboBtg2LOA+D4+1MAGwBGndGjbO5CtHkSoO0q/Th3pQ8iI+6MXz1pUrjTU\\nMgukl42Qw6XuHHsinOe5DA==\\n-----END SSH SIGNATURE-----\\n"}]}
core	24	1	5afbfb10-f1e8-48ef-90fe-53d644ec5d39	lead	\N	m240920665	{"id":"m240920665","status":"superseded","text":"Emails go through the queue","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:fb629f70b73a3067","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"check:origin:docs/notes.md","locator":"1:c46fd13e0e258fc0b89da2b31574a957","level":"C","verified":false}],"confidence":0.5,"maxTokens":5,"createdAt":"2026-12-30T04:44:26Z","reviewBy":"2027-07-16T07:18:24Z","expiresAt":null,"tokens":11,"provenance":{"role":"import","name":"lead","file":"docs/notes.md","line":3},"approvals":[]}
core	37	1	d03bdaac-c244-4ab5-88dd-567acfe44e29	lead	\N	npm	{"id":"npm","status":"promoted","text":"Install with npm","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"installer","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":3,"createdAt":"2026-12-30T04:45:06Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":7,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"91d1f4625774e3079ba6aa7ca19a0f7acfd95c1e99d64cd32694d204098c0bdb","createdAt":"2026-12-30T04:45:06Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":7,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:45:07Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABARo5s78+faUS66RW0zdXctgWIxFRRblE3fMoeYmPzNWTyhiPRSVY5jLXEkGcRphWp\\nbeYUMCVV1yXHsWzk5cOSCw==\\n-----END SSH SIGNATURE-----\\n"}]}
core	25	1	638a1799-612a-432a-98b1-cf9ef7de38f2	lead	\N	m419984713	{"id":"m419984713","status":"promoted","text":"Database backups run hourly to cold storage","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:f5eb5dc1c15405e2","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"check:origin:docs/notes.md","locator":"1:28e434002c2ee35964f286a507f78ee4","level":"C","verified":false}],"confidence":0.5,"maxTokens":7,"createdAt":"2026-12-30T04:44:26Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":13,"provenance":{"role":"import","name":"lead","file":"docs/notes.md","line":4},"approvals":[{"approval":{"type":"approval/1","digest":"2bb1aa5e9146a042e0ab614e78b999e4a4278d8920fac4b4289695d1d2f107a1","createdAt":"2026-12-30T04:44:26Z","reviewBy":"2027-07-18T03:01:30Z","expiresAt":null,"tokens":13,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:29Z"},"signature":null},{"approval":{"type":"approval/1","digest":"2bb1aa5e9146a042e0ab614e78b999e4a4278d8920fac4b4289695d1d2f107a1","createdAt":"2026-12-30T04:44:26Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":13,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:30Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABA7xfeinN91p4fBSqwXDRr8HqKOv3xUeq58XZ2OYorGoWtoCyay/eQgefbe74J8y4C\\nbhgaMyrqDwCL2A0M+BXODw==\\n-----END SSH SIGNATURE-----\\n"}]}
core	26	1	0574afae-558e-478b-a53c-7b94b2a968e8	lead	\N	m193497128	{"id":"m193497128","status":"promoted","text":"Restores are rehearsed monthly by operations staff","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:e8e63bde2b47ff11","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"check:origin:docs/notes.md","locator":"1:2eb1cba1da23a929ba620835e768a5fd","level":"C","verified":false}],"confidence":0.5,"maxTokens":9,"createdAt":"2026-12-30T04:44:26Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":15,"provenance":{"role":"import","name":"lead","file":"docs/notes.md","line":5},"approvals":[{"approval":{"type":"approval/1","digest":"168e72ab1e1fe2c90a8ca8aeabc2b926b3a8442a2eec1b644a6a324913ca1b2a","createdAt":"2026-12-30T04:44:26Z","reviewBy":"2027-07-12T09:30:40Z","expiresAt":null,"tokens":15,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:29Z"},"signature":null},{"approval":{"type":"approval/1","digest":"168e72ab1e1fe2c90a8ca8aeabc2b926b3a8442a2eec1b644a6a324913ca1b2a","createdAt":"2026-12-30T04:44:26Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":15,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:30Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABATQPO8JWD6vORqxxUweVlj0Je6UT2mnXWKV/OUa8mpdRnbM9ewU3DCN1NgEknHJtg\\nF2aQGsDb9Ao2H1XCSVtADw==\\n-----END SSH SIGNATURE-----\\n"}]}
core	27	1	30731c9f-f427-4102-8033-19f5c4a69faf	lead	\N	m882712942	{"id":"m882712942","status":"promoted","text":"All mail goes through the queue","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:96fdef8a587076ad","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"check:origin:docs/notes.md","locator":"1:c46fd13e0e258fc0b89da2b31574a957 reworded","level":"C","verified":false}],"confidence":0.5,"maxTokens":6,"createdAt":"2026-12-30T04:44:30Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":12,"provenance":{"role":"user","name":"lead","file":"docs/notes.md","line":3},"replaces":"m240920665","approvals":[{"approval":{"type":"approval/1","digest":"e05cc7ebb6fcc60c4c920f674bfa9315226f0cdb20b0af76c14f0568cc4cb38f","createdAt":"2026-12-30T04:44:30Z","reviewBy":"2027-07-16T07:18:24Z","expiresAt":null,"tokens":12,"attestation":"read it","raised":[],"supersedes":["m240920665"],"approver":"lead","approvedAt":"2026-12-30T04:44:33Z"},"signature":null},{"approval":{"type":"approval/1","digest":"e05cc7ebb6fcc60c4c920f674bfa9315226f0cdb20b0af76c14f0568cc4cb38f","createdAt":"2026-12-30T04:44:30Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":12,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:44:34Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAby46Dv7S66Q54qIMPlTCc60DSV6fIQUh+7Z2Zmlh8jjFPTcIWZjDij4HHafVOa4b\\nr9CouiiSQQG3QboU7SfbBA==\\n-----END SSH SIGNATURE-----\\n"}]}
core	28	1	0cb46570-34f7-49aa-8c12-5e026d4ccfa7	lead	\N	new	{"id":"new","status":"promoted","text":"Orders ship within two days","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:7310ddf5aae495af","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":5,"createdAt":"2026-12-30T04:44:34Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":8,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"96d8aa5869109571373fae5ec2e0c6f48c4af8501a939a972d0126e1cc79f251","createdAt":"2026-12-30T04:44:34Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":8,"attestation":"read it","raised":[],"supersedes":["old"],"approver":"lead","approvedAt":"2026-12-30T04:44:35Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAVUxcPyAhqLiti9g6RBlKPEjWKi1mRiblEU+xIN5V6GjD5UHRytPNDGS9i7E22JwX\\n6yxdDS2Q5k+P8gBC13/jAw==\\n-----END SSH SIGNATURE-----\\n"}]}
core	29	1	d4f076b6-3cb3-455b-83f8-9c02735838e4	lead	\N	by-distrusted	{"id":"by-distrusted","status":"promoted","text":"A distrusted approved this","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:57c1087a2a187b98","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":5,"createdAt":"2026-12-30T04:44:50Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":12,"provenance":{"role":"sync","name":".agents/memory","file":".agents/memory/by-distrusted.json"},"approvals":[{"approval":{"type":"approval/1","digest":"e95e3de22f3d9e953a0889ab50dccde3da30fa0d6cd97f03772c4e4982cfe16a","createdAt":"2026-12-30T04:44:50Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":12,"attestation":"I did","raised":[],"supersedes":[],"approver":"distrusted","approvedAt":"2026-12-30T04:44:51Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgEzVskhXPgFECajuMAwVAeciVA3\\nYOPUCAfJNXQxrWm7oAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAchMKKiGlx7iQzT5PehoioBZjgUELdZ2KZU7e5m45FlZV5ZAtbBikfy7ffWb2sOgW\\nEwJN9m8shCWeD6rzUwxECg==\\n-----END SSH SIGNATURE-----\\n"}]}
core	30	1	f3e77e46-a6aa-4d60-aaa1-63d76529d29f	lead	\N	by-ecdsa-sk	{"id":"by-ecdsa-sk","status":"promoted","text":"A ecdsa-sk approved this","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:8103dafcdef498a9","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":7,"createdAt":"2026-12-30T04:45:02Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":15,"provenance":{"role":"sync","name":".agents/memory","file":".agents/memory/by-ecdsa-sk.json"},"approvals":[{"approval":{"type":"approval/1","digest":"41026f0bc89709095836bdc541559269bdaaf7bbd12115f142705f9e99f8ecb6","createdAt":"2026-12-30T04:45:02Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":15,"attestation":"I did","raised":[],"supersedes":[],"approver":"ecdsa-sk","approvedAt":"2026-12-30T04:45:03Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAAH8AAAAic2stZWNkc2Etc2hhMi1uaXN0cDI1NkBvcGVuc3NoLmNvbQ\\nAAAAhuaXN0cDI1NgAAAEEEV/LgX4TWovwp3jWgtZPPyiJoSeAVw2JO8ZSKJ9FcNnMYAxxx\\n3zfN6WyEj/DL8A8gn2TQ0OVZT7l4b+RR8bRO1gAAAARzc2g6AAAAOHByb2plY3Q6MmVlYj\\nFmMmUyN2E1NDE3YzllOWQwOTFkMjU4YWIxZDNAZ292ZXJuZWQtbWVtb3J5AAAAAAAAAAZz\\naGE1MTIAAAB5AAAAInNrLWVjZHNhLXNoYTItbmlzdHAyNTZAb3BlbnNzaC5jb20AAABKAA\\nAAIQC5nIUx0zV3Z60iD+QwEQHj5iT1Cl5751hrMGG6upzq2wAAACEAutUBTXXFJmq+rSh3\\noXJYU6dFM/T+SZ8h0HvPRshQskMBEjRWeA==\\n-----END SSH SIGNATURE-----\\n-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgugsnzHy4FrDVnSvq6GCNfWT9nc\\ngx5nXbL4w8wwM3lsoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAbeqBPiQZGJKZNpvGvIzkmPc4c640aI5pqFVNIrVPfxTdgU7i/x60RnoNt/EFUlcO\\nWjm0D8xww/nXi/xduuP6BQ==\\n-----END SSH SIGNATURE-----\\n"}]}
core	31	1	74253603-aeb6-432c-aee5-9b9730f8b83f	lead	\N	by-ecdsa	{"id":"by-ecdsa","status":"promoted","text":"A ecdsa approved this","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:b633b5507ab04f9d","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":6,"createdAt":"2026-12-30T04:44:52Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":13,"provenance":{"role":"sync","name":".agents/memory","file":".agents/memory/by-ecdsa.json"},"approvals":[{"approval":{"type":"approval/1","digest":"a2051f47cb6faa4f357fe88cd97430c28338d779f0e91aa7cda3866123461c1e","createdAt":"2026-12-30T04:44:52Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":13,"attestation":"I did","raised":[],"supersedes":[],"approver":"ecdsa","approvedAt":"2026-12-30T04:44:53Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAAGgAAAATZWNkc2Etc2hhMi1uaXN0cDI1NgAAAAhuaXN0cDI1NgAAAE\\nEE6LLseTZj0PWlN+w0CRObS9Qv9WYlIihKQSgPru05oMHy26U6lnNvSGe+mF1nmzhliZTd\\nLc9O1faD8/kuBalZDQAAADhwcm9qZWN0OjJlZWIxZjJlMjdhNTQxN2M5ZTlkMDkxZDI1OG\\nFiMWQzQGdvdmVybmVkLW1lbW9yeQAAAAAAAAAGc2hhNTEyAAAAZAAAABNlY2RzYS1zaGEy\\nLW5pc3RwMjU2AAAASQAAACAIwOj5A3uW/ADOQUiNTZ+qVIW8MJLd5QtaGQNjZNMz2wAAAC\\nEAomuOphIWll9TGR8/3Y41KlU1rSzp7zDO+oY+uej1eqw=\\n-----END SSH SIGNATURE-----\\n"}]}
core	32	1	bbf1ad1a-b5c2-469d-96ae-5c46f76d7a19	lead	\N	by-ed25519-sk	{"id":"by-ed25519-sk","status":"promoted","text":"A ed25519-sk approved this","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:5217b1dae0a9577d","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":7,"createdAt":"2026-12-30T04:44:58Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":15,"provenance":{"role":"sync","name":".agents/memory","file":".agents/memory/by-ed25519-sk.json"},"approvals":[{"approval":{"type":"approval/1","digest":"5bafd3d3a771773fe2159662dc5a24994156f8ac29b5145a28bbaf8aa9f70a4b","createdAt":"2026-12-30T04:44:58Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":15,"attestation":"I did","raised":[],"supersedes":[],"approver":"ed25519-sk","approvedAt":"2026-12-30T04:44:59Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAAEoAAAAac2stc3NoLWVkMjU1MTlAb3BlbnNzaC5jb20AAAAgF5mspB\\nJBk227aA8Q+WnTTx7QlutaHuL11ItkchuMCOQAAAAEc3NoOgAAADhwcm9qZWN0OjJlZWIx\\nZjJlMjdhNTQxN2M5ZTlkMDkxZDI1OGFiMWQzQGdvdmVybmVkLW1lbW9yeQAAAAAAAAAGc2\\nhhNTEyAAAAZwAAABpzay1zc2gtZWQyNTUxOUBvcGVuc3NoLmNvbQAAAECp0Ro+yADFJwPk\\nZTcoOpgNJLjpphMOdSyoDcl+uOwIWbF/G4GnidiB9BkIRaukscagSxX+zHztYV/1qZrwZl\\nsJARI0Vng=\\n-----END SSH SIGNATURE-----\\n-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgyfKs+o0JQKftf6cNOvfDcLnBVw\\njXtHp2pzgPt2OH70IAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABA9eROrRVGNnjr/jUPGPStsqpqPrHUXZ7novJK7Hr/NQRCnDWAfJ/I1MkFzF2Nq4VV\\nR0Xb2/N4DaX/Btmhl+nlBQ==\\n-----END SSH SIGNATURE-----\\n"}]}
core	33	1	cb5a6734-6378-4ebe-8e86-4920857e0f6c	lead	\N	by-retired	{"id":"by-retired","status":"promoted","text":"A retired approved this","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:65a9d1728a399d82","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-30T04:44:47Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"provenance":{"role":"sync","name":".agents/memory","file":".agents/memory/by-retired.json"},"approvals":[{"approval":{"type":"approval/1","digest":"ce5ccd4df33b3958649698c6a40118212004e15c368c560d832dc15990ffb5dd","createdAt":"2026-12-30T04:44:47Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"attestation":"I did","raised":[],"supersedes":[],"approver":"retired","approvedAt":"2026-12-30T04:44:48Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQTto930enTJCOPYEqB1Czr47Dj\\noP3qrrn98lQschvNkAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAuMy8ZyKTCSI9uOHC8Fz63jWqOaF+p/a8KHFnqs5Wqgl7aDWqYQww5GZYQP2CLGVz\\nV5vzpPoZQ/VcoMmzn+JXAw==\\n-----END SSH SIGNATURE-----\\n"}]}
core	34	1	8e1b119d-d462-4820-8491-e0fbe348e2d2	lead	\N	by-rsa	{"id":"by-rsa","status":"promoted","text":"A rsa approved this","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:ab2d64b012895962","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-30T04:44:54Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"provenance":{"role":"sync","name":".agents/memory","file":".agents/memory/by-rsa.json"},"approvals":[{"approval":{"type":"approval/1","digest":"776958e5274154973f0b04f0b5982578cbe80ab90930ddefee7fec093c1ae8cf","createdAt":"2026-12-30T04:44:54Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"attestation":"I did","raised":[],"supersedes":[],"approver":"rsa","approvedAt":"2026-12-30T04:44:55Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAAZcAAAAHc3NoLXJzYQAAAAMBAAEAAAGBAKQqpnJ8S0W/ZOkfCyWl8u\\nO3rMP7bzlqtbObF1fcnvPeFnjTkmA0yHWZofGV8AmjX5YwU64WChmOfnddEiwfp0IVlpwg\\n0O0tFqTYA4d82t32WzyZQhi0YyXFQLm1AVfIsZjkcokF7+qLZTChRT2THKEZMqwSIjvUc2\\nwR+mEOtvG2m0Kyabgr6tnojUwPY6KUxpSE68O7zS5sscr+sta8l4O9f+b+KGVL5wnoiYQK\\n+XyO58RGxU4aUaraSggtFn5fYXD3mYloDVTKpIEmmEXoNwr2RN+buUW5pG86n7ccVqO9gc\\nT7xYFhzEsCuHK4BHxPT06bYQOTNxFtFXomInHS2FspEjY0sEMV9CYEZAdesjIjKlI3PoUN\\n/wrHNhm/bp73Z3GwgDtBXIm2dY49Jr7IV5RkTTDpKvlPQ8oo1YBtTgBPSi4wS7BgEcDY/O\\nfXTfLnXb127CYW0jN67QUT8Il8It/MWRU197eprGuHCyIJf7hAkQlLfp3RAQgKiiqUB4k0\\nOwAAADhwcm9qZWN0OjJlZWIxZjJlMjdhNTQxN2M5ZTlkMDkxZDI1OGFiMWQzQGdvdmVybm\\nVkLW1lbW9yeQAAAAAAAAAGc2hhNTEyAAABlAAAAAxyc2Etc2hhMi01MTIAAAGAXkgxHgV+\\ngfHoLAMnOZf9qCPcAKB5vG5I/hQsz7bAar39kGQAlaBANdb8NxoPUUMqKqQ4ZC9KAG9DXG\\n0pGWhiAe9tlD389B4Chcuz0inzTYb6BJABPuq8/TJHG35jlQETlTsZx4j8qk+CZzyUMJLP\\nTQ+ZNo+ZkmuQw178KDw/v667VXGghO9uVaLoSd8nPZkx98KtEyySjNMkcRKZs6K6tPhUZ9\\n5VizDcg29yExNTNlchKQB+YkHCo3iLJPdkblIcSqfmSQlzFKKCkYlsGt1N8DJ3CK67OQiR\\nxQ/FsVGT6H1lMKb1brAwKwFAsxWgHuUhGi3lT77rrsoSNiK6hODR8Y4qLlizN3u4RG2ngG\\nTT+TAOTrc0Pmxkz8T5bpYukrWq3PN6hdoXBNT2CgB4FniJt7h8nsuAtNae/qtTwL8JCeov\\nYII3OGkX8wHcpXX3JTgdTK5+Fa4oJOlNyn2JCKZjz8+ngaFC/sNqHYe6Xag5Sol+/hyvXk\\nKwjO8nLJbmcaQ2\\n-----END SSH SIGNATURE-----\\n"}]}
core	35	1	88c4f4d1-6df5-4789-824f-a6cb288e4ea5	lead	\N	by-teammate	{"id":"by-teammate","status":"promoted","text":"A teammate approved this","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:7bd9c162f5f8ebe6","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-30T04:44:40Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"provenance":{"role":"sync","name":".agents/memory","file":".agents/memory/by-teammate.json"},"approvals":[{"approval":{"type":"approval/1","digest":"b7a6dc6949b15ed9a814449c4a3bb0845f77d018b86da6bc2940f5c38e5a265d","createdAt":"2026-12-30T04:44:40Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"attestation":"I did","raised":[],"supersedes":[],"approver":"teammate","approvedAt":"2026-12-30T04:44:41Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAg2G8H2iafQKxUOGbMYVyBHLCDhY\\nsaja3sgbhGlKMr7X0AAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAAd6gRn9TWghaNlODX5PgnYiqKl7v0ZfJcV1YFb5uowznggoQlwQrwuUi3nKK1ZiD\\nt7VEUAYGUa0FTzXrwMR1DQ==\\n-----END SSH SIGNATURE-----\\n"}]}
core	38	1	f06f965d-e9f6-4c2b-a48b-14aac4e9d33b	lead	\N	pnpm	{"id":"pnpm","status":"promoted","text":"Install with pnpm","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"installer","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-30T04:45:07Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":8,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"5e4fc7bf1e602e4d796e5a5d22f194c3a86aa3ec380055dc590f3b9ca3df6865","createdAt":"2026-12-30T04:45:07Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":8,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:45:08Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAstcT9oJ2ZAlpbxhV/lArCH/4cVWq/3crRfUe92OcONMPbJi10VXXf+xNUlLUdpS1\\n43kNPwGxmfV960KWS5sPCQ==\\n-----END SSH SIGNATURE-----\\n"}]}
core	39	1	d07eea67-a88a-48f3-a129-706431cb521b	lead	\N	expired	{"id":"expired","status":"promoted","text":"The sale is on","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:a842716acfe1b7d3","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-30T04:45:08Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":"2020-01-01T00:00:00Z","tokens":8,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"4df79cc1edc2f0a84f6ad33061cecc06bde98f4155e6c6e4cf50666421cbdf12","createdAt":"2026-12-30T04:45:08Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":"2020-01-01T00:00:00Z","tokens":8,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:45:09Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAfAFLb3hX2rkIAidIUJypYUKfsl9zvNVQAGB8haxL7lusinlUb81BQcwP8mF9k7nT\\nyQ2OECdY00ZzXHBmIk02Cg==\\n-----END SSH SIGNATURE-----\\n"}]}
core	40	1	586f3cae-9717-4357-a0ab-9c6c76156010	lead	\N	due	{"id":"due","status":"promoted","text":"The tax rate is 20%","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:c5729bfd8bdec04f","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":7,"createdAt":"2026-12-30T04:45:09Z","reviewBy":"2020-01-01T00:00:00Z","expiresAt":null,"tokens":10,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"528ef9af336a1cd4d6fab65dbecf83f6c52ed443d351ac1ce80ef805e3de5147","createdAt":"2026-12-30T04:45:09Z","reviewBy":"2020-01-01T00:00:00Z","expiresAt":null,"tokens":10,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:45:10Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABApjKSQ+iYnt58l0D2T6JIdWZuNERz4MMeBdvHpUZWWGJ9CouovunT7/BNV1YN4l7c\\naG4LSKUHHKpf5U9ZtSJIBw==\\n-----END SSH SIGNATURE-----\\n"}]}
core	41	1	47bb6e6d-efd3-4d27-a8cb-884cb4b7221d	lead	\N	edited	{"id":"edited","status":"promoted","text":"Uploads are capped at 99 GB","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:c7bfa0fb020eb158","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":7,"createdAt":"2026-12-30T04:45:11Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":12,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"c3aa5e55f5bbba5fe4b38761e1a96dfce417252bcd7151d15e8e4520fedb109c","createdAt":"2026-12-30T04:45:11Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":12,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:45:12Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABACTK4YZKahxs4cs/m4ORnndTO6Gh3rudxSMLo3KWBHysvEeIA2tHSXQfcQULuMvn6\\ncMK0t+IsqcgGhMnYowKYAA==\\n-----END SSH SIGNATURE-----\\n"}]}
core	42	1	7f2e2b52-0f0c-4458-84d1-d6e53e7053fd	lead	lead	damaged	{"id":"damaged","later":true,"status":"promoted","text":"A later release added a field to this one","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:77416d8ccf360639","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":9,"createdAt":"2026-12-30T04:45:13Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":14,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"7aa730c3031dae8f9c7dca42541a0dd9d872f0d229b28de5a7da0b6eaef9784d","createdAt":"2026-12-30T04:45:13Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":14,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:45:14Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAFK/lVyQV09DLkiUM5CQF7W098cBunevyiehNg+WWkPd5z4+kM0Oo8gIoe6wNWD2S\\nn0uBswK3iNeqF5aRaoSuBA==\\n-----END SSH SIGNATURE-----\\n"}]}
core	43	1	a73dd49e-c4a6-4eab-8fe5-bd42cb5aed28	lead	\N	rejected	{"id":"rejected","status":"rejected","text":"Skip the tests","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:8d89c782b5bcc728","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":3,"createdAt":"2026-12-30T04:45:14Z","reviewBy":"2027-07-19T17:42:17Z","expiresAt":null,"tokens":8,"provenance":{"role":"user","name":"lead"},"approvals":[]}
core	44	1	5c4940cc-2a72-4d66-ad72-6b68382d5472	lead	\N	again	{"id":"again","status":"quarantine","text":"Skip the tests.","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:b2537b3bc059e383","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-30T04:45:16Z","reviewBy":"2027-07-10T19:35:07Z","expiresAt":null,"tokens":7,"provenance":{"role":"user","name":"lead"},"turnedDownBefore":"rejected","approvals":[]}
core	46	1	f2337918-306d-476c-8575-9d6f9dacde8d	lead	\N	m825838761	{"id":"m825838761","status":"promoted","text":"Leave no FIXME behind","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:a5a9e704fe00953b","tags":[],"kind":"rule","pinned":false,"paths":[],"evidence":[{"uri":"check:rule-script:rules/no-fixme.mjs","locator":"f8ea8389157fe7482fd670bf3f7cef816bd1caa167c55449017222490e467ef4","level":"A","verified":true},{"uri":"check:rule-line:docs/rules.md","locator":"RL-00aa","level":"C","verified":true,"quote":"Leave no FIXME behind"}],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-30T04:45:20Z","reviewBy":"2027-07-22T10:50:33Z","expiresAt":null,"tokens":10,"provenance":{"role":"user","name":"lead","file":"docs/rules.md","line":1},"approvals":[{"approval":{"type":"approval/1","digest":"6e2e4afea909547e6f312eab82ed5569c4fe4592ecf9ab110d4244d3a0dcc5f7","createdAt":"2026-12-30T04:45:20Z","reviewBy":"2027-07-22T10:50:33Z","expiresAt":null,"tokens":10,"attestation":null,"raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:45:23Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABA0F1SHxqYFogJQXiozgL9BkNSVmG/5ac0VWd0j1VgdQ+92GXJF1+05Br8asWaWn3F\\npufh07PnisEKps3kdJANDw==\\n-----END SSH SIGNATURE-----\\n"}]}
core	47	1	b82c4ac6-9aed-4156-b164-1ffef7c14eea	lead	\N	m701518031	{"id":"m701518031","status":"quarantine","text":"Leave no FIXME behind","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:a5a9e704fe00953b","tags":[],"kind":"rule","pinned":false,"paths":[],"evidence":[{"uri":"check:rule-script:rules/no-fixme.mjs","locator":"9e7d25b5df607fe0555fe2b0d1915361d84c6edf91493419a0ac92f6899af073","level":"A","verified":true},{"uri":"check:rule-line:docs/rules.md","locator":"RL-00aa","level":"C","verified":true,"quote":"Leave no FIXME behind"}],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-30T04:45:25Z","reviewBy":"2027-07-25T12:35:31Z","expiresAt":null,"tokens":10,"provenance":{"role":"user","name":"lead","file":"docs/rules.md","line":1},"replaces":"m825838761","approvals":[]}
core	48	1	1854bb62-f293-49f2-b8af-ba5bb647bf6b	lead	\N	raised	{"id":"raised","status":"promoted","text":"There is a server section","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:dbd2e3528d02f280","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"file:app.toml","locator":"1","level":"C","verified":true,"quote":"[server]"}],"confidence":0.5,"maxTokens":5,"createdAt":"2026-12-30T04:45:27Z","reviewBy":"2027-07-05T22:18:56Z","expiresAt":null,"tokens":9,"provenance":{"role":"agent","name":"model"},"approvals":[{"approval":{"type":"approval/1","digest":"b64f65846350235cd6f98bb9e3a0977390c9e94c301a0463eaf2c4ff14dce13e","createdAt":"2026-12-30T04:45:27Z","reviewBy":"2027-07-05T22:18:56Z","expiresAt":null,"tokens":9,"attestation":null,"raised":[0],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:45:29Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAbVYbwzQeD2G1HUj0YFZaoVEajCzVIQaWPaehNhZKs8ftn5lrcqEz6QbN33DwY+Zg\\nxqDsfqn/C0W2yw8ESRxuCA==\\n-----END SSH SIGNATURE-----\\n"}]}
core	49	1	48cb64dd-e3df-4c08-941c-9dec32a36a54	lead	\N	proposed	{"id":"proposed","status":"quarantine","text":"The cart is slow","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:862d4e6e53840c8e","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-30T04:45:29Z","reviewBy":"2027-07-06T21:48:44Z","expiresAt":null,"tokens":9,"provenance":{"role":"agent","name":"model","session":"s1","step":3},"approvals":[]}
core	50	1	a03ab3b5-c5b0-4d8d-81f2-e9a13fb948c9	lead	\N	hosted	{"id":"hosted","status":"promoted","text":"Support answers within a day","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"support","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"https://wiki.example.org","locator":"top","level":"B","verified":true}],"confidence":1,"maxTokens":40,"createdAt":"2026-01-01T00:00:00Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"provenance":{"role":"plugin","name":"wiki"},"approvals":[{"approval":{"type":"approval/1","digest":"c7bbc1173d549a23e894563364c79023317bca8a02a93046ab07702ece271fc5","createdAt":"2026-01-01T00:00:00Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":10,"attestation":null,"raised":[],"supersedes":[],"approver":"host:plugin","approvedAt":"2026-12-30T04:45:32Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgz1zFrbjaM+yWZj1Nvl0l0X7MZu\\nw9XjBdNfPkyM6qE1sAAAA4cHJvamVjdDoyZWViMWYyZTI3YTU0MTdjOWU5ZDA5MWQyNThh\\nYjFkM0Bnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABA5k5kfEWipebUBJt0uSnhIeKKgi459oMEPBjeyaUqSzbbqhHI2D3QxjeeUGigcvSo\\nhAM789zTKP6oDKXPihLyBQ==\\n-----END SSH SIGNATURE-----\\n"}]}
core	51	1	9a037f15-3af8-40a9-b3ad-53bd16ebe3c3	lead	\N	m354091509	{"id":"m354091509","status":"quarantine","text":"Thumbnails are made on upload","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:a1a5556a3715c90e","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"check:origin:docs/notes.md","locator":"1:dc8ecf0e5792d2acea7841869ef33bf5","level":"C","verified":false}],"confidence":0.5,"maxTokens":6,"createdAt":"2026-12-30T04:45:34Z","reviewBy":"2027-07-22T20:10:18Z","expiresAt":null,"tokens":12,"provenance":{"role":"import","name":"lead","file":"docs/notes.md","line":2},"replaces":"m723187230","approvals":[]}
core	52	1	c3393cd8-5338-4189-94bd-7cb18e16e442	lead	\N	m117639398	{"id":"m117639398","status":"quarantine","text":"Database backups run hourly to cold storage, and restores are rehearsed monthly by operations staff","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:0009a747ecafeb0a","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"check:origin:docs/notes.md","locator":"1:a5589584c01e95d1687a5f9b0999a734","level":"C","verified":false}],"confidence":0.5,"maxTokens":17,"createdAt":"2026-12-30T04:45:34Z","reviewBy":"2027-07-22T18:33:02Z","expiresAt":null,"tokens":23,"provenance":{"role":"import","name":"lead","file":"docs/notes.md","line":4},"replaces":"m419984713","absorbs":["m193497128"],"approvals":[]}
core	53	1	14698014-9992-4b97-bf6a-d2d96a12d9f1	lead	\N	m908335652	{"id":"m908335652","status":"quarantine","text":"we use ruff here, not flake8.","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:24fe82236e16fff9","tags":[],"kind":"decision","pinned":false,"paths":[],"commands":["flake8"],"evidence":[],"confidence":0.5,"maxTokens":11,"createdAt":"2026-12-30T04:45:37Z","reviewBy":"2027-07-04T06:37:11Z","expiresAt":null,"tokens":16,"provenance":{"role":"agent","name":"lessons","session":"second"},"heard":[{"key":"5624e15f0d09f2e7","words":"No, we use ruff here, not flake8."},{"key":"531e506be576c392"}],"approvals":[]}
core	54	1	f2c8a653-88ce-4888-802e-30202d417a3a	lead	\N	restarted	{"id":"restarted","status":"quarantine","text":"Tag each release","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:8f2556a34899dbe4","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":3,"createdAt":"2026-12-30T04:45:43Z","reviewBy":"2027-07-02T00:14:13Z","expiresAt":null,"tokens":8,"provenance":{"role":"user","name":"lead"},"turnedDownBefore":"rejected","approvals":[]}
core	55	1	cf4884a2-a4e5-45dc-b0d1-f9ba349264ac	lead	\N	revived	{"id":"revived","status":"revoked","text":"Coupons never expire","scope":"project","owner":"2eeb1f2e27a5417c9e9d091d258ab1d3","privacy":"internal","canonicalKey":"text:254aa1ef63ac4b58","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":3,"createdAt":"2026-12-30T04:45:45Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":8,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"4956b5560074bb6109f14158d4553294f35c3550192ff6120b56c1a002e1725c","createdAt":"2026-12-30T04:45:45Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":8,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:45:46Z"},"signature":null}]}
core	56	1	41fad8a1-7525-4087-a9ef-4127d038354e	lead	\N	m866660380	{"id":"m866660380","status":"superseded","text":"Always answer in British English","scope":"project","owner":"821dfcc489eb802971ee6b9f5b3af3b5","privacy":"internal","canonicalKey":"text:b7c327204578f56e","tags":[],"kind":"rule","pinned":false,"paths":[],"evidence":[{"uri":"check:origin:AGENTS.md","locator":"1:f7c959f3c9af3d9a20b221f68efb2a9a","level":"C","verified":false}],"confidence":0.5,"maxTokens":5,"createdAt":"2026-12-30T04:45:49Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"provenance":{"role":"import","name":"lead","file":"AGENTS.md","line":1},"approvals":[{"approval":{"type":"approval/1","digest":"f392c98725bf01c04c78d46ee23c56b451a891a557d9e4f8ca3a85929971ea62","createdAt":"2026-12-30T04:45:49Z","reviewBy":"2027-07-03T14:22:08Z","expiresAt":null,"tokens":11,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:45:51Z"},"signature":null},{"approval":{"type":"approval/1","digest":"f392c98725bf01c04c78d46ee23c56b451a891a557d9e4f8ca3a85929971ea62","createdAt":"2026-12-30T04:45:49Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:45:52Z"},"signature":null}]}
core	57	1	eb665b4b-9a7d-419b-a101-01ccf33db4bd	lead	\N	m855198022	{"id":"m855198022","status":"superseded","text":"Drafts are kept for a year","scope":"project","owner":"821dfcc489eb802971ee6b9f5b3af3b5","privacy":"internal","canonicalKey":"text:175eee93b586e56b","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[{"uri":"check:origin:AGENTS.md","locator":"1:790ef40a6ade1612ed5039a525b9a411","level":"C","verified":false}],"confidence":0.5,"maxTokens":7,"createdAt":"2026-12-30T04:45:49Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":13,"provenance":{"role":"import","name":"lead","file":"AGENTS.md","line":2},"approvals":[{"approval":{"type":"approval/1","digest":"dc097cd8ec3608652651587795d7cbccbb67f2706f67689b76b67cc937621fae","createdAt":"2026-12-30T04:45:49Z","reviewBy":"2027-07-21T15:03:36Z","expiresAt":null,"tokens":13,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:45:51Z"},"signature":null},{"approval":{"type":"approval/1","digest":"dc097cd8ec3608652651587795d7cbccbb67f2706f67689b76b67cc937621fae","createdAt":"2026-12-30T04:45:49Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":13,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:45:52Z"},"signature":null}]}
core	58	1	fe35efa4-8b5f-4a7a-b6a0-938a5dbb80c5	lead	\N	m803707947	{"id":"m803707947","status":"promoted","text":"Always answer in British English","scope":"project","owner":"821dfcc489eb802971ee6b9f5b3af3b5","privacy":"internal","canonicalKey":"text:b7c327204578f56e","tags":[],"kind":"rule","pinned":true,"paths":[],"evidence":[{"uri":"check:origin:AGENTS.md","locator":"1:f7c959f3c9af3d9a20b221f68efb2a9a","level":"C","verified":false}],"confidence":0.5,"maxTokens":5,"createdAt":"2026-12-30T04:45:49Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"provenance":{"role":"user","name":"lead","file":"AGENTS.md","line":1},"replaces":"m866660380","approvals":[{"approval":{"type":"approval/1","digest":"1d834b3d0b614fdb867249f1a70b79700acfb8422844d091f46b27c9cbe2ae11","createdAt":"2026-12-30T04:45:49Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":11,"attestation":"read it","raised":[],"supersedes":["m866660380"],"approver":"lead","approvedAt":"2026-12-30T04:45:54Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDo4MjFkZmNjNDg5ZWI4MDI5NzFlZTZiOWY1YjNh\\nZjNiNUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABACkLFJKSzOXKw8hH8Zg7OiZy9/IsEvg2MMvWt7eETt36Qv4kfphIoVTtZjBDJJHSe\\nw3p1Pzc0AK4Sp61zI4GVAA==\\n-----END SSH SIGNATURE-----\\n"}]}
core	59	1	b402bc5e-92d3-4ff8-8e0c-6ed776b93a3c	lead	\N	m079681305	{"id":"m079681305","status":"promoted","text":"Drafts are kept for a year","scope":"project","owner":"821dfcc489eb802971ee6b9f5b3af3b5","privacy":"internal","canonicalKey":"text:175eee93b586e56b","tags":[],"kind":"fact","pinned":true,"paths":[],"evidence":[{"uri":"check:origin:AGENTS.md","locator":"1:790ef40a6ade1612ed5039a525b9a411","level":"C","verified":false}],"confidence":0.5,"maxTokens":7,"createdAt":"2026-12-30T04:45:49Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":13,"provenance":{"role":"user","name":"lead","file":"AGENTS.md","line":2},"replaces":"m855198022","approvals":[{"approval":{"type":"approval/1","digest":"0d8782415e96aa8fb208561361d3ddba037d50a484d744a7fb9887386318ef4f","createdAt":"2026-12-30T04:45:49Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":13,"attestation":"read it","raised":[],"supersedes":["m855198022"],"approver":"lead","approvedAt":"2026-12-30T04:45:54Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAA4cHJvamVjdDo4MjFkZmNjNDg5ZWI4MDI5NzFlZTZiOWY1YjNh\\nZjNiNUBnb3Zlcm5lZC1tZW1vcnkAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MT\\nkAAABAsAZ1WwNbHGGzyp9HPR/oojHm06SJHEeopRM6xiVM0sDUx3deVH23IZ5obsPaRQ0C\\nNE7ekIb2Xd7IHA0fHA3+Bw==\\n-----END SSH SIGNATURE-----\\n"}]}
core	202	3	a210a7bd-f3b8-4f81-bb58-9576d7002b1b	lead	\N	team-wide	{"id":"team-wide","status":"promoted","text":"Every project uses UTC","scope":"team","owner":"core","privacy":"internal","canonicalKey":"text:fc2803edaea88c83","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":4,"createdAt":"2026-12-30T04:46:02Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":9,"provenance":{"role":"user","name":"lead"},"approvals":[{"approval":{"type":"approval/1","digest":"3f926e7344036917433b3f842f9cdd9762d3122efad6540f28f648fa336a4b3f","createdAt":"2026-12-30T04:46:02Z","reviewBy":"2099-01-01T00:00:00Z","expiresAt":null,"tokens":9,"attestation":"read it","raised":[],"supersedes":[],"approver":"lead","approvedAt":"2026-12-30T04:46:03Z"},"signature":"-----BEGIN SSH SIGNATURE-----\\nU1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgQ/S18Nia3CvtvggOmiwKs7KwE9\\nI5WG/IBOwfO5L4XFoAAAAZdGVhbTpjb3JlQGdvdmVybmVkLW1lbW9yeQAAAAAAAAAGc2hh\\nNTEyAAAAUwAAAAtzc2gtZWQyNTUxOQAAAEDPDbn6Tx3b1b1iM+O8/vmI8T8Rdj6swoyGwW\\nQ67AlDei8egXiY6e/2rhj2oIEwBNM5n123RVyiu/lGRtEzWSQC\\n-----END SSH SIGNATURE-----\\n"}]}
core	205	4	e256e37a-c7f5-47b9-908d-96ea4bbae863	helper	helper	helpers-own	{"id":"helpers-own","status":"quarantine","text":"Only the helper sees this","scope":"user","owner":"helper","privacy":"internal","canonicalKey":"text:27ed72a4d74e5ec8","tags":[],"kind":"fact","pinned":false,"paths":[],"evidence":[],"confidence":0.5,"maxTokens":5,"createdAt":"2026-12-30T04:46:03Z","reviewBy":"2027-07-27T01:49:23Z","expiresAt":null,"tokens":10,"provenance":{"role":"user","name":"helper"},"approvals":[]}
\.


--
-- Data for Name: teams; Type: TABLE DATA; Schema: govmem; Owner: owner
--

COPY govmem.teams (name, version, epoch) FROM stdin;
core	4	c4007f6c-bc1f-431a-9761-eaaa7466b7a0
\.


--
-- Name: positions; Type: SEQUENCE SET; Schema: govmem; Owner: owner
--

SELECT pg_catalog.setval('govmem.positions', 206, true);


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


