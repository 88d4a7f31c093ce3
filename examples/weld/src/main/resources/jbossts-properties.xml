<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE properties SYSTEM "http://java.sun.com/dtd/properties.dtd">
<properties>
  <comment>Narayana for a database in memory: no recovery, so no files and no sockets.</comment>
  <entry key="CoordinatorEnvironmentBean.transactionStatusManagerEnable">false</entry>
  <entry key="CoreEnvironmentBean.nodeIdentifier">1</entry>
  <entry key="CoreEnvironmentBean.processImplementationClassName">com.arjuna.ats.internal.arjuna.utils.UuidProcessId</entry>
  <entry key="ObjectStoreEnvironmentBean.objectStoreType">com.arjuna.ats.internal.arjuna.objectstore.VolatileStore</entry>
</properties>
