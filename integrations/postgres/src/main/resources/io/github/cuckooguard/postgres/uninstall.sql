-- Removes a Cuckoo Guard key log of format @format@. One statement: run it whole, as the table's owner.
do $cuckoo_guard$
declare
  table_spellings text[] := @table@;
  log_spellings text[] := @qualified_log@;
  log_name text := @log@;
  schemas oid[];
  log_schema regnamespace;
  item record;
begin
  -- The log may have outlived its table.
  select coalesce(
    (select array_agg(distinct relnamespace) from pg_class where oid in (select to_regclass(unnest(table_spellings)))),
    (select array_agg(distinct relnamespace) from pg_class where oid in (select to_regclass(unnest(log_spellings)))))
  into schemas;
  if cardinality(schemas) > 1 then
    raise exception 'Cuckoo Guard: the table could be any of %. Put its exact name in double quotes',
      array_to_string(table_spellings, ', ');
  end if;
  log_schema := schemas[1];

@remove@
end
$cuckoo_guard$;
