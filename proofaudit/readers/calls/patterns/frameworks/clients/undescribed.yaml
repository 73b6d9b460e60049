# Clients of GraphQL, RPC, sockets and HTTP that no pattern describes. They are named, so that they hide nothing.
clients: [
  '@apollo/client', '@apollo/gateway', apollo-angular, apollo-client, apollographql.apollo, graphql-request, urql,
  relay-runtime, from gql, machinebox/graphql, shurcooL/graphql, genqlient, graphql.client, GraphQL.Client, StrawberryShake,
  apache.thrift, apache/thrift, from thrift, "'thrift'", '"thrift"', apache.dubbo, alibaba.dubbo, '@trpc/client',
  '@trpc/react-query', twitchtv/twirp, '"net/rpc', go-micro, cloudwego/kitex/client, nameko.rpc, xmlrpc.client, zeep,
  ws.client.core, System.ServiceModel, socket.io-client, '@microsoft/signalr', SignalR.Client, '@stomp/stompjs',
  unirest, vertx.ext.web.client, micronaut.http.client, asynchttpclient, jetty.client, Flurl.Http,
  tornado.httpclient, pycurl, 'ureq::', 'hyper::client', 'hyper_util::client',
]
patterns: []
