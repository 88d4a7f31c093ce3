insert into item (id, code) values (-1, 'seeded');
