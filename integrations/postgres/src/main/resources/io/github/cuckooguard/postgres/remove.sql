  -- Remove what is there. The triggers go first, since a writer locks the table before the log.
  for item in
    select oid::regprocedure as routine from pg_proc
    where pronamespace = log_schema and proname in (select log_name || unnest('{_write,_prune,_open,_read}'::text[]))
  loop
    execute format('drop function %s cascade', item.routine);
  end loop;
  for item in
    select oid::regclass as rel,
      substring(obj_description(oid, 'pg_class') from '^Cuckoo Guard key log, format ([0-9]+)') as version
    from pg_class where relnamespace = log_schema and relname in (log_name, log_name || '_state') order by relname
  loop
    if item.version is null then
      raise exception 'Cuckoo Guard: % lacks the comment that marks a key log. Rename it, or drop it if it was one',
        item.rel;
    elsif item.version <> '@format@' then
      raise exception 'Cuckoo Guard: % has format %, and this script knows only format @format@. Use a script from the release that installed it',
        item.rel, item.version;
    end if;
    execute format('drop table %s', item.rel);
  end loop;
