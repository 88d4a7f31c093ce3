-- Installs a Cuckoo Guard key log of format @format@. One statement: run it whole, as the table's owner.
-- Running it again repairs the log and keeps its grants.
do $cuckoo_guard$
declare
  table_spellings text[] := @table@;
  log_name text := @log@;
  logs_every_update boolean := @logs_every_update@;
  target regclass;
  log_schema regnamespace;
  owner regrole;
  log text;
  label text;
  keys text[] := '{}';
  compared text[] := '{}';
  grants text[];
  names text[];
  item record;
begin
  if current_setting('server_version_num')::int < 130000 then
    raise exception 'Cuckoo Guard: the key log needs PostgreSQL 13 or later, not %', current_setting('server_version');
  end if;
  select array_agg(distinct to_regclass(spelling)) as found into item
  from unnest(table_spellings) spelling where to_regclass(spelling) is not null;
  if item.found is null then
    raise exception 'Cuckoo Guard: there is no table %. Create it first, or name its schema', table_spellings[1];
  elsif cardinality(item.found) > 1 then
    raise exception 'Cuckoo Guard: the table could be any of %. Put its exact name in double quotes',
      array_to_string(item.found, ', ');
  end if;
  target := item.found[1];
  select relnamespace, relowner into log_schema, owner from pg_class where oid = target;
  if not has_schema_privilege(owner, log_schema, 'usage') then
    raise exception 'Cuckoo Guard: the log is written as the owner of %. First run: grant usage on schema % to %',
      target, log_schema, owner;
  end if;

  for item in
    select in_key, spellings, array(
      select attname::text from pg_attribute
      where attrelid = target and attnum > 0 and attgenerated <> 'v'
        and attname in (select (parse_ident(unnest(spellings)))[1]::name)) as found
    from (values @columns@) as wanted (in_key, spellings)
  loop
    if cardinality(item.found) <> 1 then
      raise exception 'Cuckoo Guard: % is not one stored column of %. Choose from: %', item.spellings[1], target,
        (select string_agg(quote_ident(attname), ', ' order by attnum) from pg_attribute
         where attrelid = target and attnum > 0 and attgenerated <> 'v' and not attisdropped);
    end if;
    compared := compared || item.found;
    keys := keys || case when item.in_key then item.found end;
  end loop;

  log := format('%s.%I', log_schema, log_name);
  label := 'Cuckoo Guard key log, format @format@, for '
    || to_json((select relname::text from pg_class where oid = target) || keys);
  if starts_with(obj_description(to_regclass(log), 'pg_class'), 'Cuckoo Guard key log, format @format@, for ')
      and obj_description(to_regclass(log), 'pg_class') <> label then
    raise exception 'Cuckoo Guard: the name % is taken (%). Uninstall that log, or rename one of the two tables',
      log, obj_description(to_regclass(log), 'pg_class');
  end if;
  select array_agg(format('grant select on %s to %s', log,
                          case grantee when 0 then 'public' else grantee::regrole::text end))
  into grants from pg_class, aclexplode(relacl)
  where oid = to_regclass(log) and relowner = owner and privilege_type = 'SELECT';
  -- Dropping a trigger needs the stronger lock, and taking it late could deadlock.
  execute format('lock table %s in %s exclusive mode', target,
                 case when to_regclass(log) is null then 'share row' else 'access' end);

@remove@

  -- The arguments of every format() below.
  names := array[
    log,                                                                      -- %1$s
    format('%s.%I', log_schema, log_name || '_state'),                        -- %2$s
    format('%s.%I', log_schema, log_name || '_write'),                        -- %3$s
    format('%s.%I', log_schema, log_name || '_prune'),                        -- %4$s
    format('%s.%I', log_schema, log_name || '_open'),                         -- %5$s
    format('%s.%I', log_schema, log_name || '_read'),                         -- %6$s
    (select string_agg(format('new.%I::text', c), ', ') from unnest(keys) c), -- %7$s
    (select string_agg(format('old.%I::text', c), ', ') from unnest(keys) c), -- %8$s
    case when logs_every_update then 'false' else                             -- %9$s: an update needs no logging
      (select format('record_image_eq(row(%s), row(%s))',
                     string_agg(format('old.%I', c), ', '), string_agg(format('new.%I', c), ', '))
       from unnest(compared) c) end,
    keys::text,                                                               -- %10$L
    (not logs_every_update)::text,                                            -- %11$s: an update may be a soft delete
    label,                                                                    -- %12$L
    owner::text];                                                             -- %13$s

  -- Unlogged: the log costs no WAL, stays out of publications, and is visibly empty after a crash or a failover.
  -- x is the writer's transaction, and n counts its rows. The row with x = 0 names this life of the log. A row with
  -- no key tells readers to rebuild when its transaction ends.
  execute format('
    create unlogged table %1$s (x xid8 not null, n int not null, deleted boolean not null, key text[]);
    create index on %1$s (x, n);
    create unlogged table %2$s (
      only_row boolean primary key, mark xid8 not null, marked_at timestamptz not null, due xid8 not null,
      sweeping boolean not null, swept xid8 not null, swept_n int not null);
    comment on table %1$s is %12$L; comment on table %2$s is %12$L;
    alter table %1$s owner to %13$s; alter table %2$s owner to %13$s', variadic names);

  -- The trigger. It names no column in its definition, so the table's columns can still be renamed, retyped or dropped.
  execute format('create function %s() returns trigger language plpgsql
    security definer set search_path = pg_catalog, pg_temp set bytea_output = hex as %L', names[3], format($body$
    declare
      -- Null if the log was dropped or moved. Readers notice that, and the write must not fail.
      counter text := 'cuckoo_guard.rows_in_' || to_regclass(%1$L)::oid;
      logged int := coalesce(nullif(current_setting(counter, true), ''), '0');
      old_key text[];
      new_key text[];
      old_slot tid;
      new_slot tid;
    begin
      if counter is null or logged < 0 then
        return null;
      elsif logged >= 100000 then
        -- A rebuild is cheaper than logging the rest of this transaction. Deletes are only hints.
        if tg_op <> 'DELETE' then
          insert into %1$s values (pg_current_xact_id(), 0, false, null);
          counter := set_config(counter, '-1', true);
        end if;
        return null;
      end if;
      begin
        if tg_op = 'UPDATE' and %9$s then
          return null;
        end if;
        new_key := array[%7$s];
        if tg_op <> 'INSERT' then
          old_key := array[%8$s];
        end if;
      exception when undefined_column or datatype_mismatch then
        -- A column was renamed, or retyped after this session had planned the lines above.
        new_key := array(select to_jsonb(new) ->> c from unnest(%10$L::text[]) c);
      end;
      if old_key is not null and (tg_op = 'DELETE' or %11$s or old_key <> new_key) then
        logged := logged + 1;
        insert into %1$s values (pg_current_xact_id(), logged, true, old_key) returning ctid into old_slot;
      end if;
      if tg_op <> 'DELETE' then
        logged := logged + 1;
        insert into %1$s values (pg_current_xact_id(), logged, false, new_key) returning ctid into new_slot;
      end if;
      counter := set_config(counter, logged::text, true);
      -- Whoever starts a page prunes, so the log stays small when no reader runs.
      if concat(old_slot, new_slot) like '%%,1)%%' then
        begin
          perform %4$s();
        exception when others then
          null;
        end;
      end if;
      return null;
    end $body$, variadic names));

  -- Deletes up to 1,000 rows of transactions that ended over a minute ago, and says whether more are due.
  -- "mark" is the oldest transaction that ran at "marked_at". A minute later it becomes "due".
  execute format('create function %s() returns boolean language plpgsql
    security definer set search_path = pg_catalog, pg_temp set lock_timeout = 50 set jit = off
    set enable_seqscan = off set enable_bitmapscan = off as %L', names[4], format($body$
    declare
      s record;
      last record;
    begin
      if current_setting('transaction_isolation') = 'serializable' then
        return false; -- Reading the log would make serializable writers conflict.
      end if;
      if exists (select from %2$s where only_row and not sweeping and mark <= pg_snapshot_xmax(pg_current_snapshot())
                 and clock_timestamp() between marked_at and marked_at + interval '1 minute') then
        return false;
      end if;
      lock table %2$s in share update exclusive mode nowait;
      -- A mark in the future came with a dump of another server.
      delete from %2$s where only_row and mark > pg_snapshot_xmax(pg_current_snapshot());
      insert into %2$s values (true, '1', '-infinity', '1', false, '1', 0) on conflict do nothing;
      update %2$s set due = mark, mark = pg_snapshot_xmin(pg_current_snapshot()), marked_at = clock_timestamp()
      where only_row and clock_timestamp() not between marked_at and marked_at + interval '1 minute';
      select * into s from %2$s where only_row;
      with gone as (
        delete from %1$s where ctid = any (array(
          select ctid from %1$s where (x, n) >= (s.swept, s.swept_n) and x < s.due order by x, n limit 1000))
        returning x, n)
      select x, n, count(*) over () = 1000 as more into last from gone order by x desc, n desc limit 1;
      update %2$s set sweeping = last.more is true, swept = coalesce(last.x, swept), swept_n = coalesce(last.n, swept_n)
      where only_row;
      return last.more is true;
    exception when lock_not_available then
      return false; -- Someone else is pruning.
    end $body$, variadic names));

  -- Called by each reader as it subscribes.
  execute format('create function %s() returns void language plpgsql
    security definer set search_path = pg_catalog, pg_temp set lock_timeout = 5000 as %L', names[5], format($body$
    begin
      -- Rows of transactions that have yet to happen came with a dump of another server.
      delete from %1$s
      where x >= pg_snapshot_xmax(pg_current_snapshot()) and x is distinct from pg_current_xact_id_if_assigned();
      if not exists (select from %1$s where x = '0') then
        lock table %1$s in share update exclusive mode;
        -- A transaction that was prepared before a crash has lost its rows here, so its end must start a rebuild.
        insert into %1$s
        select x, 0, false, key from (
          select '0'::xid8, array[gen_random_uuid()::text]
          union all
          select running, null from pg_snapshot_xip(pg_current_snapshot()) running
          where running::xid in (select transaction from pg_prepared_xacts where database = current_database())
        ) as first_rows (x, key)
        where not exists (select from %1$s where x = '0');
      end if;
      perform %4$s();
    end $body$, variadic names));

  -- One catch-up: the keys of the transactions that ended after the snapshot "since". Being stable, it sees the
  -- catalogue and the log in the one snapshot that it returns. It runs with the reader's own rights.
  execute format('create function %s(
      target regclass, since pg_snapshot, known_life text, known_shape text, most int,
      out problem text, out snapshot pg_snapshot, out life text, out shape text,
      out written_keys text[], out deleted_keys text[])
    language plpgsql stable set search_path = pg_catalog, pg_temp set row_security = off set lock_timeout = 2000
    set plan_cache_mode = force_generic_plan set jit = off set enable_seqscan = off set enable_bitmapscan = off
    set enable_hashjoin = off set enable_mergejoin = off as %L', names[6], format($body$
    declare
      covered boolean;
    begin
      snapshot := pg_current_snapshot();
      select key[1] || ' ' || date_part('epoch', pg_postmaster_start_time())::numeric
        || ' ' || (select oid from pg_database where datname = current_database())
      into life from %1$s where x = '0';
      if life is null or life <> known_life or pg_snapshot_xmax(snapshot) < pg_snapshot_xmax(since) then
        problem := 'restarted';
        return;
      end if;
      if snapshot::text = since::text and starts_with(known_shape, target::oid || ' ') then
        shape := known_shape; -- No transaction has ended, so nothing has changed.
        return;
      end if;

      -- Any DDL gives the catalogue rows that it touches a new xmin, even if it is undone at once.
      with recursive tree (rel, link) as (
        select target::oid, ''
        union all
        select inhrelid, i.xmin::text from tree join pg_inherits i on inhparent = rel),
      parts as materialized (
        select rel, link,
          (select xmin || '/' || relfilenode from pg_class where oid = rel and relkind in ('r', 'p')) as version,
          (select min(xmin::text) from pg_trigger
           where tgrelid = rel and tgfoid = (select to_regprocedure(%3$L || '()'))
             and tgenabled = 'A' and tgtype = 29 and tgqual is null and tgattr = '') as trigger
        from tree)
      select bool_and(version is not null and trigger is not null),
        target::oid || ' ' || encode(sha256(convert_to(concat_ws(' ',
          string_agg(concat_ws('/', rel, link, version, trigger), ' ' order by rel, link),
          (select string_agg(xmin::text, '/' order by attnum) from pg_attribute where attrelid = target and attnum > 0),
          (select xmin from pg_proc where oid = to_regprocedure(%3$L || '()')),
          (select concat_ws('/', c.xmin, (select xmin from pg_namespace where oid = relnamespace),
             (select xmin from pg_description where objoid = c.oid and classoid = c.tableoid and objsubid = 0))
           from pg_class c where oid = to_regclass(%1$L))), 'UTF8')), 'base64')
      into covered, shape from parts;

      if not covered then
        problem := 'uncovered';
      elsif shape <> known_shape then
        problem := 'altered';
      elsif exists (select from %2$s where only_row and swept >= pg_snapshot_xmin(since)) then
        problem := 'pruned';
      elsif since is not null then
        select case when bool_or(key is null) then 'unlogged' when count(*) > most then 'backlog' end,
          array_agg(key) filter (where key is not null and not deleted), array_agg(key) filter (where deleted)
        into problem, written_keys, deleted_keys
        from (
          select key, deleted from %1$s
          where x >= pg_snapshot_xmax(since) and x < pg_snapshot_xmax(snapshot) and pg_visible_in_snapshot(x, snapshot)
          union all
          select key, deleted from %1$s where x = any (array(
            select running from pg_snapshot_xip(since) running where pg_visible_in_snapshot(running, snapshot)))
          limit most + 1) as changes;
        if problem is not null then
          written_keys := null;
          deleted_keys := null;
        end if;
      end if;
    end $body$, variadic names));

  -- Partitions inherit their parent's trigger; the children of plain inheritance need their own.
  for item in
    with recursive tree (rel) as (select target::oid union select inhrelid from tree join pg_inherits on inhparent = rel)
    select rel::regclass, relkind, relispartition and rel <> target as inherits
    from tree join pg_class on oid = rel order by inherits
  loop
    if item.relkind not in ('r', 'p') then
      raise exception 'Cuckoo Guard: % is not an ordinary table, so a trigger cannot see all its rows arrive', item.rel;
    end if;
    if not item.inherits then
      -- A table that moved to another schema has brought its old trigger along.
      if exists (select from pg_trigger where tgrelid = item.rel and tgname = log_name) then
        execute format('drop trigger %I on %s', log_name, item.rel);
      end if;
      execute format('create trigger %I after insert or update or delete on %s for each row execute function %s()',
                     log_name, item.rel, names[3]);
    end if;
    execute format('alter table %s enable always trigger %I', item.rel, log_name);
  end loop;

  -- Keys are for the table's owner and for roles that are granted the log, whatever the default privileges say.
  for item in select unnest(names[3:6])::regproc::regprocedure as routine loop
    execute format('alter function %1$s owner to %2$s; grant execute on function %1$s to public', item.routine, owner);
  end loop;
  for item in
    select distinct object, case grantee when 0 then 'public' else grantee::regrole::text end as role
    from (
      select 'table ' || oid::regclass, relacl from pg_class where oid in (names[1]::regclass, names[2]::regclass)
      union all
      select 'function ' || oid::regprocedure, proacl from pg_proc where oid = names[3]::regproc
    ) as objects (object, acl), aclexplode(acl)
    where grantee <> owner
  loop
    execute format('revoke all on %s from %s', item.object, item.role);
  end loop;
  execute format('grant select on %2$s to public; ', variadic names) || coalesce(array_to_string(grants, '; '), '');
end
$cuckoo_guard$;
