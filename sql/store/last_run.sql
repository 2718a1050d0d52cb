select details from runs where kind = $kind order by run_id desc limit 1;
