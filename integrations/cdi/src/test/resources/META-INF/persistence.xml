<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
  <persistence-unit name="items" transaction-type="JTA">
    <class>io.github.cuckooguard.cdi.JpaTest$Item</class>
    <exclude-unlisted-classes/>
  </persistence-unit>
  <persistence-unit name="unheard" transaction-type="JTA">
    <class>io.github.cuckooguard.cdi.JpaTest$Unheard</class>
    <exclude-unlisted-classes/>
  </persistence-unit>
  <persistence-unit name="tickets" transaction-type="JTA">
    <class>io.github.cuckooguard.cdi.JpaTest$Ticket</class>
    <exclude-unlisted-classes/>
    <properties>
      <property name="hibernate.hbm2ddl.auto" value="create-only"/>
    </properties>
  </persistence-unit>
</persistence>
