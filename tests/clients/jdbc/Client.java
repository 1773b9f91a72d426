// Uses ClickHouse's JDBC driver, and prints what it sees.
import java.sql.*;
import java.util.Arrays;

public class Client {
    static void show(ResultSet rows, String... columns) throws SQLException {
        while (rows.next()) {
            for (String column : columns) System.out.print(rows.getString(column) + "\t");
            for (int i = 1; columns.length == 0 && i <= rows.getMetaData().getColumnCount(); i++) {
                Object value = rows.getObject(i);
                if (value instanceof Array array) value = array.getArray();
                System.out.print(Arrays.deepToString(new Object[] {value}).replaceAll("@\\w+", ""));
            }
            System.out.println();
        }
    }

    public static void main(String[] args) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:clickhouse://127.0.0.1:" + args[0] + "/" + args[2], "default", "")) {
            Statement statement = connection.createStatement();
            show(statement.executeQuery("SELECT * FROM source ORDER BY id"));
            PreparedStatement insert = connection.prepareStatement("INSERT INTO copy (id, c11, c15, c23) VALUES (?, ?, ?, ?)");
            for (int id = 1; id <= 2; id++) {
                insert.setInt(1, id);
                insert.setString(2, "it's");
                insert.setTimestamp(3, new Timestamp(1700000000000L));
                insert.setNull(4, Types.INTEGER);
                insert.addBatch();
            }
            insert.executeBatch();
            try {
                statement.executeQuery("SELECT * FROM missing");
            } catch (SQLException error) {
                System.out.println(error.getErrorCode());
            }
            show(connection.getMetaData().getTables(null, args[2], "%", null), "TABLE_NAME", "TABLE_TYPE");
            show(connection.getMetaData().getColumns(null, args[2], "source", "%"), "COLUMN_NAME", "TYPE_NAME", "DATA_TYPE", "NULLABLE");
        }
    }
}
