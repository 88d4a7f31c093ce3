package io.github.cuckooguard.examples.weld;

import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import io.agroal.narayana.NarayanaTransactionIntegration;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** What an application server would supply: a pool whose connections join the JTA transaction. */
@Dependent
class Database {
    @Produces
    @ApplicationScoped
    AgroalDataSource open(TransactionManager manager, TransactionSynchronizationRegistry registry) throws SQLException {
        AgroalDataSource pool = AgroalDataSource.from(new AgroalDataSourceConfigurationSupplier()
                .connectionPoolConfiguration(options -> options.maxSize(4)
                        .transactionIntegration(new NarayanaTransactionIntegration(manager, registry))
                        .connectionFactoryConfiguration(factory -> factory.jdbcUrl("jdbc:h2:mem:shop"))));
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("create table product (id bigint auto_increment primary key, name varchar(80))");
            statement.execute("insert into product (name) select 'Product ' || x from system_range(1, 10000)");
        }
        return pool;
    }

    void close(@Disposes AgroalDataSource pool) {
        pool.close();
    }
}
