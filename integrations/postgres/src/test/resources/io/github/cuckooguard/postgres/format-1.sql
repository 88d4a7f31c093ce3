-- A pg_dump of a key log of format 1, without the dump's comments. Never edit it: see FormatTest.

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

CREATE FUNCTION public.product_id_keylog_open() RETURNS void
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET lock_timeout TO '5000'
    AS $$
    begin
      -- Rows of transactions that have yet to happen came with a dump of another server.
      delete from public.product_id_keylog
      where x >= pg_snapshot_xmax(pg_current_snapshot()) and x is distinct from pg_current_xact_id_if_assigned();
      if not exists (select from public.product_id_keylog where x = '0') then
        lock table public.product_id_keylog in share update exclusive mode;
        -- A transaction that was prepared before a crash has lost its rows here, so its end must start a rebuild.
        insert into public.product_id_keylog
        select x, 0, false, key from (
          select '0'::xid8, array[gen_random_uuid()::text]
          union all
          select running, null from pg_snapshot_xip(pg_current_snapshot()) running
          where running::xid in (select transaction from pg_prepared_xacts where database = current_database())
        ) as first_rows (x, key)
        where not exists (select from public.product_id_keylog where x = '0');
      end if;
      perform public.product_id_keylog_prune();
    end $$;

CREATE FUNCTION public.product_id_keylog_prune() RETURNS boolean
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET lock_timeout TO '50'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    AS $$
    declare
      s record;
      last record;
    begin
      if current_setting('transaction_isolation') = 'serializable' then
        return false; -- Reading the log would make serializable writers conflict.
      end if;
      if exists (select from public.product_id_keylog_state where only_row and not sweeping and mark <= pg_snapshot_xmax(pg_current_snapshot())
                 and clock_timestamp() between marked_at and marked_at + interval '1 minute') then
        return false;
      end if;
      lock table public.product_id_keylog_state in share update exclusive mode nowait;
      -- A mark in the future came with a dump of another server.
      delete from public.product_id_keylog_state where only_row and mark > pg_snapshot_xmax(pg_current_snapshot());
      insert into public.product_id_keylog_state values (true, '1', '-infinity', '1', false, '1', 0) on conflict do nothing;
      update public.product_id_keylog_state set due = mark, mark = pg_snapshot_xmin(pg_current_snapshot()), marked_at = clock_timestamp()
      where only_row and clock_timestamp() not between marked_at and marked_at + interval '1 minute';
      select * into s from public.product_id_keylog_state where only_row;
      with gone as (
        delete from public.product_id_keylog where ctid = any (array(
          select ctid from public.product_id_keylog where (x, n) >= (s.swept, s.swept_n) and x < s.due order by x, n limit 1000))
        returning x, n)
      select x, n, count(*) over () = 1000 as more into last from gone order by x desc, n desc limit 1;
      update public.product_id_keylog_state set sweeping = last.more is true, swept = coalesce(last.x, swept), swept_n = coalesce(last.n, swept_n)
      where only_row;
      return last.more is true;
    exception when lock_not_available then
      return false; -- Someone else is pruning.
    end $$;

CREATE FUNCTION public.product_id_keylog_read(target regclass, since pg_snapshot, known_life text, known_shape text, most integer, OUT problem text, OUT snapshot pg_snapshot, OUT life text, OUT shape text, OUT written_keys text[], OUT deleted_keys text[]) RETURNS record
    LANGUAGE plpgsql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET row_security TO 'off'
    SET lock_timeout TO '2000'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
    declare
      covered boolean;
    begin
      snapshot := pg_current_snapshot();
      select key[1] || ' ' || date_part('epoch', pg_postmaster_start_time())::numeric
        || ' ' || (select oid from pg_database where datname = current_database())
      into life from public.product_id_keylog where x = '0';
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
           where tgrelid = rel and tgfoid = (select to_regprocedure('public.product_id_keylog_write' || '()'))
             and tgenabled = 'A' and tgtype = 29 and tgqual is null and tgattr = '') as trigger
        from tree)
      select bool_and(version is not null and trigger is not null),
        target::oid || ' ' || encode(sha256(convert_to(concat_ws(' ',
          string_agg(concat_ws('/', rel, link, version, trigger), ' ' order by rel, link),
          (select string_agg(xmin::text, '/' order by attnum) from pg_attribute where attrelid = target and attnum > 0),
          (select xmin from pg_proc where oid = to_regprocedure('public.product_id_keylog_write' || '()')),
          (select concat_ws('/', c.xmin, (select xmin from pg_namespace where oid = relnamespace),
             (select xmin from pg_description where objoid = c.oid and classoid = c.tableoid and objsubid = 0))
           from pg_class c where oid = to_regclass('public.product_id_keylog'))), 'UTF8')), 'base64')
      into covered, shape from parts;

      if not covered then
        problem := 'uncovered';
      elsif shape <> known_shape then
        problem := 'altered';
      elsif exists (select from public.product_id_keylog_state where only_row and swept >= pg_snapshot_xmin(since)) then
        problem := 'pruned';
      elsif since is not null then
        select case when bool_or(key is null) then 'unlogged' when count(*) > most then 'backlog' end,
          array_agg(key) filter (where key is not null and not deleted), array_agg(key) filter (where deleted)
        into problem, written_keys, deleted_keys
        from (
          select key, deleted from public.product_id_keylog
          where x >= pg_snapshot_xmax(since) and x < pg_snapshot_xmax(snapshot) and pg_visible_in_snapshot(x, snapshot)
          union all
          select key, deleted from public.product_id_keylog where x = any (array(
            select running from pg_snapshot_xip(since) running where pg_visible_in_snapshot(running, snapshot)))
          limit most + 1) as changes;
        if problem is not null then
          written_keys := null;
          deleted_keys := null;
        end if;
      end if;
    end $$;

CREATE FUNCTION public.product_id_keylog_write() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET bytea_output TO 'hex'
    AS $$
    declare
      -- Null if the log was dropped or moved. Readers notice that, and the write must not fail.
      counter text := 'cuckoo_guard.rows_in_' || to_regclass('public.product_id_keylog')::oid;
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
          insert into public.product_id_keylog values (pg_current_xact_id(), 0, false, null);
          counter := set_config(counter, '-1', true);
        end if;
        return null;
      end if;
      begin
        if tg_op = 'UPDATE' and false then
          return null;
        end if;
        new_key := array[new.id::text];
        if tg_op <> 'INSERT' then
          old_key := array[old.id::text];
        end if;
      exception when undefined_column or datatype_mismatch then
        -- A column was renamed, or retyped after this session had planned the lines above.
        new_key := array(select to_jsonb(new) ->> c from unnest('{id}'::text[]) c);
      end;
      if old_key is not null and (tg_op = 'DELETE' or false or old_key <> new_key) then
        logged := logged + 1;
        insert into public.product_id_keylog values (pg_current_xact_id(), logged, true, old_key) returning ctid into old_slot;
      end if;
      if tg_op <> 'DELETE' then
        logged := logged + 1;
        insert into public.product_id_keylog values (pg_current_xact_id(), logged, false, new_key) returning ctid into new_slot;
      end if;
      counter := set_config(counter, logged::text, true);
      -- Whoever starts a page prunes, so the log stays small when no reader runs.
      if concat(old_slot, new_slot) like '%,1)%' then
        begin
          perform public.product_id_keylog_prune();
        exception when others then
          null;
        end;
      end if;
      return null;
    end $$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.product (
    id bigint NOT NULL,
    name text,
    deleted_at timestamp with time zone
);

CREATE UNLOGGED TABLE public.product_id_keylog (
    x xid8 NOT NULL,
    n integer NOT NULL,
    deleted boolean NOT NULL,
    key text[]
);

COMMENT ON TABLE public.product_id_keylog IS 'Cuckoo Guard key log, format 1, for ["product","id"]';

CREATE UNLOGGED TABLE public.product_id_keylog_state (
    only_row boolean NOT NULL,
    mark xid8 NOT NULL,
    marked_at timestamp with time zone NOT NULL,
    due xid8 NOT NULL,
    sweeping boolean NOT NULL,
    swept xid8 NOT NULL,
    swept_n integer NOT NULL
);

COMMENT ON TABLE public.product_id_keylog_state IS 'Cuckoo Guard key log, format 1, for ["product","id"]';

INSERT INTO public.product VALUES (1, 'Teapot', NULL);
INSERT INTO public.product VALUES (2, 'Kettle', NULL);
INSERT INTO public.product VALUES (3, 'Cup', NULL);

INSERT INTO public.product_id_keylog VALUES ('0', 0, false, '{725fe621-29a4-4296-8dd6-de03271ab21f}');
INSERT INTO public.product_id_keylog VALUES ('4294968031', 1, false, '{2}');
INSERT INTO public.product_id_keylog VALUES ('4294968031', 2, false, '{4}');
INSERT INTO public.product_id_keylog VALUES ('4294968032', 1, true, '{4}');
INSERT INTO public.product_id_keylog VALUES ('4294968032', 2, false, '{3}');

INSERT INTO public.product_id_keylog_state VALUES (true, '4294968029', '2027-01-04 10:38:00.21022+00', '4294968026', false, '4294968024', 1);

ALTER TABLE ONLY public.product_id_keylog_state
    ADD CONSTRAINT product_id_keylog_state_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.product
    ADD CONSTRAINT product_pkey PRIMARY KEY (id);

CREATE INDEX product_id_keylog_x_n_idx ON public.product_id_keylog USING btree (x, n);

CREATE TRIGGER product_id_keylog AFTER INSERT OR DELETE OR UPDATE ON public.product FOR EACH ROW EXECUTE FUNCTION public.product_id_keylog_write();

ALTER TABLE public.product ENABLE ALWAYS TRIGGER product_id_keylog;

REVOKE ALL ON FUNCTION public.product_id_keylog_write() FROM PUBLIC;

GRANT SELECT ON TABLE public.product_id_keylog_state TO PUBLIC;

