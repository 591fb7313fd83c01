-- Version 1 of the schema. docs/format.md describes it.
--
-- Each record and event is the same JSON as in a registry's file. A row with a `holder` is that role's alone.
-- Privileges go to everyone, and are of use only with USAGE on the schema, which members get.

create schema govmem;

create table govmem.format (version integer not null);
insert into govmem.format values (1);

create table govmem.teams (
    name text primary key,
    -- Rises with each transaction that writes. Locking this row puts the team's writes in order.
    version bigint not null default 0,
    -- Changes when rows vanish, which a client could not tell from `version`.
    epoch uuid not null default gen_random_uuid()
);

create table govmem.members (
    team text not null references govmem.teams,
    role name not null,
    access text not null check (access in ('reader', 'proposer', 'approver')),
    primary key (role, team)
);

-- `->>` fails on an escaped NUL anywhere in a line, and a quoted file may have one.
create function govmem.field(line json, name text) returns text language sql immutable parallel safe
as $$ select pg_catalog.replace(line::text, E'\\u0000', E'\\u0020')::json operator(pg_catalog.->>) name $$;

create sequence govmem.positions;

create table govmem.projects (
    team text not null references govmem.teams,
    position bigint primary key,
    version bigint not null,
    line json not null
);
create unique index project_ids on govmem.projects (team, govmem.field(line, 'id'));
create unique index project_names on govmem.projects (team, govmem.field(line, 'name'));

-- A member's folders, as an object from each project's `position` to its checkouts.
create table govmem.checkouts (
    team text not null references govmem.teams,
    holder name not null default current_user,
    version bigint not null,
    line json not null,
    primary key (team, holder)
);

create table govmem.records (
    team text not null references govmem.teams,
    position bigint primary key,
    version bigint not null,
    -- New with each change, so that a client can tell a line that it has seen.
    mark uuid not null,
    author name not null default current_user,
    holder name,
    id text,
    line json not null,
    constraint record_ids unique (team, id),
    constraint only_team_memories_are_shared check (
        case when holder is not null then true else (
            id = govmem.field(line, 'id')
            and coalesce(govmem.field(line, 'scope'), 'project') in ('project', 'team')
            and govmem.field(line, 'privacy') is distinct from 'private'
        ) is true end
    )
);
create index on govmem.records (team, version);

create table govmem.events (
    team text not null references govmem.teams,
    position bigint primary key,
    version bigint not null,
    author name not null default current_user,
    holder name,
    line json not null
);
create index on govmem.events (team, version);

-- Keeping order

create function govmem.stamp() returns trigger language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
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

create function govmem.start_over() returns trigger language plpgsql security definer
set search_path = pg_catalog, pg_temp
as $$
begin
    if tg_op = 'DELETE' then
        update govmem.teams set epoch = gen_random_uuid(), version = version + 1 where name in (select team from gone);
    else
        update govmem.teams set epoch = gen_random_uuid(), version = version + 1
        where tg_op = 'TRUNCATE' or name in (old.team, new.team);
    end if;
    return null;
end $$;

-- Making a team's row one's own would take it away without a trace.
create function govmem.stay_shared() returns trigger language plpgsql set search_path = pg_catalog, pg_temp
as $$
begin
    if row_security_active(tg_relid) then
        raise insufficient_privilege using message = 'permission denied: a shared row stays shared';
    end if;
    return new;
end $$;

revoke all on function govmem.stamp, govmem.start_over, govmem.stay_shared from public;

create trigger stamp before insert or update on govmem.projects for each row execute function govmem.stamp();
create trigger stamp before insert or update on govmem.records for each row execute function govmem.stamp();
create trigger stamp before insert or update on govmem.events for each row execute function govmem.stamp();
create trigger gone after delete on govmem.projects referencing old table as gone execute function govmem.start_over();
create trigger emptied after truncate on govmem.projects execute function govmem.start_over();
create trigger gone after delete on govmem.records referencing old table as gone execute function govmem.start_over();
create trigger emptied after truncate on govmem.records execute function govmem.start_over();
create trigger gone after delete on govmem.events referencing old table as gone execute function govmem.start_over();
create trigger emptied after truncate on govmem.events execute function govmem.start_over();
create trigger hidden before update on govmem.records for each row
when (old.holder is null and new.holder is not null) execute function govmem.stay_shared();
create trigger moved after update on govmem.records for each row
when ((old.team, old.position, old.holder) is distinct from (new.team, new.position, new.holder))
execute function govmem.start_over();

-- Who is asking. A view reads with its owner's rights, while `current_user` stays the asker.

create view govmem.me with (security_barrier) as
select team, access from govmem.members where role = current_user;

-- All that a client needs to know whether what it has is current. A restart or a restored dump may undo writes.
create view govmem.heads with (security_barrier) as
select
    (select version from govmem.format) as format,
    m.team,
    m.role,
    m.access,
    row_security_active(t.tableoid) as is_restricted,
    concat_ws(' ', t.epoch, t.tableoid, m.xmin, extract(epoch from pg_postmaster_start_time())) as epoch,
    t.version,
    coalesce(c.version, 0) as checkouts
from govmem.members m
join govmem.teams t on t.name = m.team
left join govmem.checkouts c on c.team = m.team and c.holder = m.role
where m.role = current_user;

-- Who may do what. Nobody may delete.

alter table govmem.teams enable row level security;
alter table govmem.members enable row level security;
alter table govmem.projects enable row level security;
alter table govmem.checkouts enable row level security;
alter table govmem.records enable row level security;
alter table govmem.events enable row level security;

grant select on all tables in schema govmem to public;
grant update (version) on govmem.teams to public;
grant insert (team, line), update (line) on govmem.projects to public;
grant insert (team, version, line), update (version, line) on govmem.checkouts to public;
grant insert (team, holder, id, line), update (holder, line) on govmem.records to public;
grant insert (team, holder, line), update (line) on govmem.events to public;

create policy see on govmem.teams for select using (name in (select team from govmem.me));
create policy lock_only on govmem.teams for update
using (name in (select team from govmem.me where access <> 'reader')) with check (false);

create policy see on govmem.members for select using (team in (select team from govmem.me));

create policy see on govmem.projects for select using (team in (select team from govmem.me));
create policy start on govmem.projects for insert
with check (team in (select team from govmem.me where access <> 'reader'));
create policy rename on govmem.projects for update
using (team in (select team from govmem.me where access = 'approver'));

create policy own on govmem.checkouts using (holder = current_user and team in (select team from govmem.me));

create policy see on govmem.records for select
using (team in (select team from govmem.me) and (holder is null or holder = current_user));
create policy add on govmem.records for insert with check (
    team in (select team from govmem.me where access <> 'reader') and case
        when holder is not null then holder = current_user
        when team in (select team from govmem.me where access = 'approver') then true
        else govmem.field(line, 'status') = 'quarantine'
    end
);
create policy change on govmem.records for update using (
    case
        when holder is null then team in (select team from govmem.me where access = 'approver')
        -- A reader who once had more access can still take their own memories back.
        else holder = current_user and team in (select team from govmem.me)
    end
);

create policy see on govmem.events for select
using (team in (select team from govmem.me) and (holder is null or holder = current_user));
create policy add on govmem.events for insert with check (
    team in (select team from govmem.me where access <> 'reader') and case
        when holder is not null then holder = current_user
        when team in (select team from govmem.me where access = 'approver') then true
        when govmem.field(line, 'action') = 'checked' then true
        else govmem.field(line, 'action') = 'captured' and (
            select r.author = current_user and govmem.field(r.line, 'status') = 'quarantine'
            from govmem.records r where r.team = events.team and r.id = govmem.field(events.line, 'memory')
        )
    end
);
create policy add_to_own on govmem.events for insert with check (
    holder = current_user and exists (
        select from govmem.records r
        where r.team = events.team and r.id = govmem.field(events.line, 'memory') and r.holder = current_user
    )
);
-- The team's history is only added to, but for an erasure, which takes the free text out.
create policy strip on govmem.events for update using (
    case
        when holder is not null then holder = current_user and team in (select team from govmem.me)
        else team in (select team from govmem.me where access = 'approver') and (
            select govmem.field(r.line, 'status') = 'erased'
            from govmem.records r where r.team = events.team and r.id = govmem.field(events.line, 'memory')
        )
    end
);
